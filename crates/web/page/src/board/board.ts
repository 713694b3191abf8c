/** The board: its layers, from the surface up to the cells that take the pointer. */

import type { Player } from "kinarow/judge";
import type { App } from "../app.ts";
import { find, svg } from "../dom.ts";
import { landing } from "../game/draft.ts";
import { refill } from "../refill.ts";
import { Cells } from "./cells.ts";
import { Geometry, HALF, UNIT, at } from "./geometry.ts";
import { drawBands, drawMarks } from "./marks.ts";
import { pick, target } from "./pick.ts";
import { describeCell, sceneOf } from "./scene.ts";
import { StoneLayer, stone } from "./stones.ts";
import { drawSurface } from "./surface.ts";

/** The board of one set of rules. */
class Board {
  readonly rules: string;
  private readonly app: App;
  private readonly geometry: Geometry;
  private readonly stones: StoneLayer;
  private readonly cells: Cells;
  private readonly bands = svg("g");
  private readonly preview = svg("g");
  private readonly marks = svg("g");
  private hovered: string | null = null;

  constructor(app: App, host: HTMLElement) {
    [this.app, this.rules, this.geometry] = [app, app.game.rules, new Geometry(app.game)];
    this.stones = new StoneLayer(this.geometry);
    this.cells = new Cells(this.geometry, {
      onPick: (cell, maySlip) => pick(app, cell, maySlip),
      onHover: (cell) => {
        this.hovered = cell;
        this.showPreview();
      },
    });
    const { x, y, width, height } = this.geometry.view;
    const { below, above } = drawSurface(this.geometry);
    const layers = [...below, this.bands, this.preview, this.stones.element, ...above, this.marks];
    host.className = this.geometry.style;
    host.style.setProperty("--across", String(width / UNIT));
    host.style.setProperty("--down", String(height / UNIT));
    host.replaceChildren(svg("svg", { viewBox: `${x} ${y} ${width} ${height}`, "aria-hidden": true }, ...layers), this.cells.element);
  }

  show(): void {
    const [scene, { sides, isOpen }] = [sceneOf(this.app), this.app];
    this.stones.show(scene);
    refill(this.bands, drawBands(this.geometry, scene));
    refill(this.marks, drawMarks(this.geometry, scene));
    this.cells.describe((cell) => describeCell(scene, cell, sides));
    this.cells.element.classList.toggle("open", isOpen || this.app.session.mode === "setup");
    this.showPreview();
  }

  private previewed(): [string | undefined, Player] | undefined {
    const { app, hovered } = this;
    const { game, session: { mode, draft }, state: { aim, foul, tool } } = app;
    if (mode !== "setup") return [foul ?? aim ?? (hovered && app.isOpen ? target(app, hovered) : undefined), game.toMove];
    return draft && hovered && (tool === "first" || tool === "second") ? [landing(draft, game, hovered, tool), tool] : undefined;
  }

  /** A faint stone under the pointer, or where a first tap has aimed. */
  private showPreview(): void {
    const { geometry, app: { state } } = this;
    const [aim, [cell, player] = []] = [state.foul ?? state.aim, this.previewed()];
    const centre = geometry.centre(cell ?? "");
    if (!centre || !player) return this.preview.replaceChildren();

    const ghost = svg("g", { class: "ghost", ...at(centre) }, stone(geometry.style, player));
    const [left, top] = [centre.x - HALF, centre.y - HALF];
    const bands = `M${left} 0h${UNIT}V${geometry.height}H${left}zM0 ${top}H${geometry.width}v${UNIT}H0z`;
    const sights = [svg("path", { class: "crosshair", d: bands }), svg("circle", { class: "aim", r: 54, ...at(centre) })];
    this.preview.replaceChildren(...(aim ? sights : []), ghost);
  }
}

export function mountBoard(app: App): void {
  let board: Board | undefined;
  app.watch(() => {
    if (board?.rules !== app.game.rules) board = new Board(app, find("#board"));
    board.show();
  });
}
