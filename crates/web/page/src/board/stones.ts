/** The stones. index.html draws each kind once. */

import type { Player } from "kinarow/judge";
import { svg } from "../dom.ts";
import type { Style } from "../game/names.ts";
import { type Geometry, HALF, at } from "./geometry.ts";
import type { Scene } from "./scene.ts";

export function stone(style: Style, player: Player): SVGElement {
  return svg("use", { href: `#${style}-${player}` });
}

/** A stone that stands beside text. */
export function stoneIcon(style: Style, player: Player): SVGElement {
  const viewBox = style === "paper" ? "-36 -36 72 72" : "-47 -47 94 94";
  return svg("svg", { class: `stone-icon ${style}`, viewBox, "aria-hidden": true }, stone(style, player));
}

/** Adds and removes only the stones that changed, so that a new one is seen to arrive just once. */
export class StoneLayer {
  readonly element = svg("g");
  private readonly drawn = new Map<string, { player: Player; element: SVGElement }>();
  private readonly geometry: Geometry;

  constructor(geometry: Geometry) {
    this.geometry = geometry;
  }

  show({ stones, last }: Scene): void {
    for (const [cell, { player, element }] of this.drawn) {
      if (stones.get(cell) === player) continue;
      element.remove();
      this.drawn.delete(cell);
    }
    for (const [cell, player] of stones) {
      if (!this.drawn.has(cell)) this.add(cell, player, cell === last.at(-1));
    }
  }

  private add(cell: string, player: Player, isFresh: boolean): void {
    const { style } = this.geometry;
    const centre = this.geometry.centre(cell);
    if (!centre) return;
    const body = svg("g", { class: isFresh ? "fresh" : "" }, stone(style, player));
    body.style.setProperty("--fall", `${-centre.y - HALF}px`);
    const echoes = this.geometry.echoes(centre).map((point) => svg("g", { class: "echo", ...at(point) }, stone(style, player)));
    const element = svg("g", {}, svg("g", at(centre), body), ...echoes);
    this.element.append(element);
    this.drawn.set(cell, { player, element });
  }
}
