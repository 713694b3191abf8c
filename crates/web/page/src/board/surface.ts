/** The empty board. */

import { svg } from "../dom.ts";
import type { Style } from "../game/names.ts";
import { type Geometry, HALF, UNIT, columnOf, rowOf } from "./geometry.ts";

/** What lies below the stones, and what covers them. */
export interface Surface {
  below: SVGElement[];
  above: SVGElement[];
}

const HOLE = 40;
const RIM = 16;
const LEAST_SIDE_WITH_STARS = 9;

function steps(from: number, to: number): number[] {
  return Array.from({ length: Math.floor((to - from) / UNIT) + 1 }, (_, index) => from + index * UNIT);
}

function lines({ width, height }: Geometry, first: number, inset: number): string {
  const across = steps(first, height - first).map((y) => `M${inset} ${y}H${width - inset}`);
  const down = steps(first, width - first).map((x) => `M${x} ${inset}V${height - inset}`);
  return [...across, ...down].join("");
}

function stars({ width, height }: Geometry): SVGElement[] {
  const shorter = Math.min(width, height) / UNIT;
  if (shorter < LEAST_SIDE_WITH_STARS) return [];
  const inset = (shorter < 13 ? 2 : 3) * UNIT + HALF;
  const corners = [inset, width - inset].flatMap((cx) => [inset, height - inset].map((cy) => ({ cx, cy })));
  const hasCentre = (width / UNIT) % 2 === 1 && (height / UNIT) % 2 === 1;
  const points = hasCentre ? [...corners, { cx: width / 2, cy: height / 2 }] : corners;
  return points.map((point) => svg("circle", { class: "star", r: 9, ...point }));
}

function wood(geometry: Geometry): Surface {
  const wraps = geometry.echo.x > 0;
  const rim = svg("rect", { class: "grid rim", x: HALF, y: HALF, width: geometry.width - UNIT, height: geometry.height - UNIT });
  const grid = svg("path", { class: "grid", d: lines(geometry, HALF, wraps ? 0 : HALF) });
  return { below: wraps ? [grid] : [grid, rim, ...stars(geometry)], above: [] };
}

function frame({ width, height, echo }: Geometry): Surface {
  const hole = (x: number, y: number): string => `M${x - HOLE} ${y}a1 1 0 0 0 ${2 * HOLE} 0a1 1 0 0 0 ${-2 * HOLE} 0z`;
  const holes = steps(HALF, width - HALF).flatMap((x) => steps(HALF, height - HALF).map((y) => hole(x, y)));
  const side = echo.x > 0 ? 2 : RIM;
  const outline = `M0 ${-RIM}H${width}q${side} 0 ${side} ${RIM}V${height}q0 ${RIM} ${-side} ${RIM}H0q${-side} 0 ${-side} ${-RIM}V0q0 ${-RIM} ${side} ${-RIM}z`;
  return {
    below: [svg("rect", { class: "rack-back", width, height })],
    above: [svg("path", { class: "rack", d: outline + holes.join("") })],
  };
}

function paper(geometry: Geometry): Surface {
  return { below: [svg("path", { class: "grid", d: lines(geometry, UNIT, 5) })], above: [] };
}

const SURFACES: Record<Style, (geometry: Geometry) => Surface> = { wood, frame, paper };
/** How far the labels stand from the cells. */
const LABEL_GAP: Record<Style, number> = { wood: 12, frame: 38, paper: 13 };

function labels({ rows, style, height, echo }: Geometry): SVGElement[] {
  const label = (x: number, y: number, text: string): SVGElement => svg("text", { class: "label", x, y }, text);
  const gap = LABEL_GAP[style];
  const letters = (rows[0] ?? []).map((cell, col) => label(col * UNIT + HALF, height + echo.y + gap, columnOf(cell)));
  const numbers = rows.map(([cell = ""], row) => label(-echo.x - gap, row * UNIT + HALF, rowOf(cell)));
  return style === "frame" ? letters : [...letters, ...numbers];
}

export function drawSurface(geometry: Geometry): Surface {
  const { below, above } = SURFACES[geometry.style](geometry);
  const { width, height, echo } = geometry;
  const seams = echo.y > 0 ? [svg("rect", { class: "seam", width, height })] : [];
  return { below: [...below, ...seams, ...labels(geometry)], above };
}
