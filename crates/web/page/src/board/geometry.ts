/** Where things lie in the drawing of a board. */

import type { Game } from "kinarow/judge";
import { type Style, styleOf } from "../game/names.ts";

/** The side of a cell. */
export const UNIT = 100;
export const HALF = UNIT / 2;

export interface Point {
  x: number;
  y: number;
}

/** The room around the cells, for labels. */
const MARGINS: Record<Style, { top: number; side: number; bottom: number }> = {
  wood: { top: 52, side: 52, bottom: 52 },
  frame: { top: 28, side: 20, bottom: 58 },
  paper: { top: 30, side: 30, bottom: 30 },
};

/** The cells fill the rectangle from 0, 0 to `width`, `height`. */
export class Geometry {
  readonly style: Style;
  /** The cells' names, the top row first. */
  readonly rows: string[][];
  readonly width: number;
  readonly height: number;
  /** How far the far side's stones are echoed beyond the edges that wrap. */
  readonly echo: Point;
  readonly view: Point & { width: number; height: number };
  private readonly centres = new Map<string, Point>();

  constructor(game: Game) {
    this.style = styleOf(game);
    this.rows = game.cells;
    [this.width, this.height] = [game.width * UNIT, game.height * UNIT];
    this.echo = { x: game.wraps ? UNIT : 0, y: game.wraps && !game.hasGravity ? UNIT : 0 };
    const { top, side, bottom } = MARGINS[this.style];
    const [x, y] = [-side - this.echo.x, -top - this.echo.y];
    this.view = { x, y, width: this.width - 2 * x, height: this.height - y + bottom + this.echo.y };
    this.rows.forEach((cells, row) => {
      cells.forEach((cell, col) => this.centres.set(cell, { x: col * UNIT + HALF, y: row * UNIT + HALF }));
    });
  }

  /** A cell's centre. A pass has none. */
  centre(cell: string): Point | undefined {
    return this.centres.get(cell);
  }

  /** Where a stone shows again, beyond the opposite edges. */
  echoes({ x, y }: Point): Point[] {
    const near = (at: number, length: number, reach: number): number[] =>
      [at - length, at, at + length].filter((each) => each > -reach && each < length + reach);
    const rows = near(y, this.height, this.echo.y);
    const points = near(x, this.width, this.echo.x).flatMap((across) => rows.map((down) => ({ x: across, y: down })));
    return points.filter((point) => point.x !== x || point.y !== y);
  }

  /** The path through a line's cells. At a seam it leaves the board, and comes in from the other side. */
  path(line: string[]): string {
    const points = line.flatMap((cell) => this.centre(cell) ?? []);
    const way = (gap: number): number => (Math.abs(gap) > UNIT ? -Math.sign(gap) * UNIT : gap);
    const pieces = points.map((to, index) => {
      const from = points[index - 1];
      if (!from) return `M${to.x} ${to.y}h0`;
      const [dx, dy] = [way(to.x - from.x), way(to.y - from.y)];
      const crossesSeam = from.x + dx !== to.x || from.y + dy !== to.y;
      return `l${dx} ${dy}${crossesSeam ? `M${to.x - dx} ${to.y - dy}l${dx} ${dy}` : ""}`;
    });
    return pieces.join("");
  }
}

export function columnOf(cell: string): string {
  return cell.replace(/\d+$/, "");
}

export function rowOf(cell: string): string {
  return cell.slice(columnOf(cell).length);
}

export function at({ x, y }: Point): { transform: string } {
  return { transform: `translate(${x} ${y})` };
}
