/** The marks on a board. Each has a shape of its own, so none depends on its colour. */

import type { Player } from "kinarow/judge";
import { svg } from "../dom.ts";
import type { Style } from "../game/names.ts";
import type { Candidate } from "../workers/analysis.ts";
import { briefValue, resultOf } from "../search/values.ts";
import { type Geometry, HALF, UNIT, at } from "./geometry.ts";
import type { Scene } from "./scene.ts";

/** A dot on the stone, or a ring if its number is there. On paper, the cell is shaded. */
export function lastMark(style: Style, isNumbered: boolean): SVGElement {
  if (style === "paper") return svg("rect", { class: "last", x: -45, y: -45, width: 90, height: 90, rx: 12 });
  return svg("circle", isNumbered ? { class: "last", r: 39 } : { class: "last dot", r: style === "wood" ? 14 : 9 });
}

export function forbiddenMark(): SVGElement {
  return svg("path", { class: "forbidden", d: "M-20-20 20 20M20-20-20 20" });
}

export function hintMark(): SVGElement {
  return svg("circle", { class: "hint", r: 40 });
}

/** The first side's triangle points up, and the second's down. */
export function threatMark(player: Player): SVGElement {
  const isFirst = player === "first";
  const triangle = svg("path", { d: isFirst ? "M0-42 44 34H-44z" : "M0 42 44-34H-44z" });
  return svg("g", { class: `threat ${player}` }, triangle, svg("text", { y: isFirst ? 10 : -10 }, "!"));
}

/** A square for a proof, and a circle for an estimate. */
export function valueMark(candidate: Candidate, isBest: boolean): SVGElement {
  const text = briefValue(candidate);
  const shape = candidate.isProved ? svg("rect", { x: -42, y: -42, width: 84, height: 84, rx: 14 }) : svg("circle", { r: 43 });
  const classes = ["value", resultOf(candidate), isBest ? "best" : "", text.length > 2 ? "long" : ""];
  return svg("g", { class: classes.join(" ") }, shape, svg("text", {}, text, candidate.isProved ? "" : svg("tspan", {}, "%")));
}

/** A move that follows in the tree. Where there are several, each has a letter. */
export function nextMark(player: Player, letter: string): SVGElement {
  return svg("g", { class: `next ${player}` }, svg("circle", { r: letter ? 31 : 15 }), svg("text", {}, letter));
}

export function blockedMark(): SVGElement {
  const hatching = svg("path", { d: "M-28 0 0-28M-28 28 28-28M0 28 28 0" });
  return svg("g", { class: "blocked" }, svg("rect", { x: -43, y: -43, width: 86, height: 86, rx: 12 }), hatching);
}

/** A candidate for the fifth stone. */
export function offerMark(number: number): SVGElement {
  return svg("g", { class: "offer" }, svg("circle", { r: 42 }), svg("text", {}, String(number)));
}

function zoneMark(geometry: Geometry, zone: string[]): SVGElement[] {
  const centres = zone.flatMap((cell) => geometry.centre(cell) ?? []);
  const squares = centres.map(({ x, y }) => `M${x - HALF} ${y - HALF}h${UNIT}v${UNIT}h${-UNIT}z`);
  return centres.length > 0 ? [svg("path", { class: "zone", d: squares.join("") })] : [];
}

/** They lie below the stones, where they cover no number. */
export function drawBands(geometry: Geometry, scene: Scene): SVGElement[] {
  return [...zoneMark(geometry, scene.zone), ...scene.lines.map((line) => svg("path", { class: "win-band", d: geometry.path(line) }))];
}

export function drawMarks(geometry: Geometry, scene: Scene): SVGElement[] {
  const on = (cell: string, mark: SVGElement): SVGElement[] => {
    const centre = geometry.centre(cell);
    return centre ? [svg("g", at(centre), mark)] : [];
  };
  const [best] = scene.candidates;
  const isBest = (each: Candidate): boolean => each === best || (each.isProved && best?.isProved === true && briefValue(each) === briefValue(best));
  const valued = scene.candidates.filter(({ move }) => !(move in scene.forbidden));
  // Where a cell has a value too, its threat moves to the corner.
  const threat = (cell: string, player: Player): SVGElement => {
    const isShared = valued.some(({ move }) => move === cell) || scene.threats.filter(([other]) => other === cell).length > 1;
    return svg("g", isShared ? { transform: `translate(${player === "first" ? -30 : 30} -34) scale(.62)` } : {}, threatMark(player));
  };
  // Where a cell has another mark, a next move's goes to the corner.
  const taken = new Set([...valued.map(({ move }) => move), ...scene.threats.map(([cell]) => cell), ...Object.keys(scene.forbidden)]);
  const next = (cell: string, letter: string): SVGElement =>
    svg("g", { class: taken.has(cell) ? "aside" : "" }, nextMark(scene.toMove, letter));
  const number = (cell: string, move: number): SVGElement => svg("text", { class: `number ${scene.stones.get(cell)}` }, String(move));
  const isNumbered = scene.numbers.size > 0;
  const inLines = scene.lines.flat();
  return [
    ...(geometry.style === "paper" || (geometry.style === "frame" && !isNumbered) ? scene.lines : []).map((line) => svg("path", { class: "win-line", d: geometry.path(line) })),
    ...scene.blocked.flatMap((cell) => on(cell, blockedMark())),
    ...inLines.flatMap((cell) => on(cell, svg("circle", { class: "win-ring", r: 44 }))),
    ...scene.last.flatMap((cell) => on(cell, lastMark(geometry.style, isNumbered))),
    ...[...scene.numbers].flatMap(([cell, move]) => on(cell, number(cell, move))),
    ...Object.keys(scene.forbidden).flatMap((cell) => on(cell, forbiddenMark())),
    ...scene.offers.flatMap((cell, index) => on(cell, offerMark(index + 1))),
    ...scene.hints.flatMap((cell) => on(cell, hintMark())),
    ...valued.flatMap((each) => on(each.move, valueMark(each, isBest(each)))),
    ...scene.threats.flatMap(([cell, player]) => on(cell, threat(cell, player))),
    ...[...scene.next].flatMap(([cell, letter]) => on(cell, next(cell, letter))),
  ];
}
