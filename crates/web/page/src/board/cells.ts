/** The elements over the drawing that take the pointer and the keyboard, and that screen readers read. */

import { html } from "../dom.ts";
import type { Geometry } from "./geometry.ts";

/** A finger can miss a cell that has fewer pixels than this. */
const FINGER_PIXELS = 40;

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
};

export interface Listener {
  /** `maySlip` is true for a finger on a small cell. */
  onPick: (cell: string, maySlip: boolean) => void;
  onHover: (cell: string | null) => void;
}

export class Cells {
  readonly element = html("div", { class: "cells", role: "grid", "aria-label": "Board" });
  private readonly elements = new Map<string, HTMLElement>();
  private readonly rows: string[][];
  private readonly listener: Listener;
  private isTouched = false;

  constructor({ rows, view, width, height }: Geometry, listener: Listener) {
    [this.rows, this.listener] = [rows, listener];
    const share = (part: number, whole: number): string => `${(100 * part) / whole}%`;
    const [left, top] = [share(-view.x, view.width), share(-view.y, view.height)];
    Object.assign(this.element.style, { left, top, width: share(width, view.width), height: share(height, view.height) });
    this.element.append(...rows.map((cells, row) => html("div", { role: "row" }, ...cells.map((cell, col) => this.create(cell, row, col)))));
    this.element.addEventListener("pointerleave", () => listener.onHover(null));
    const middle = this.near(rows.length >> 1, (rows[0]?.length ?? 0) >> 1);
    if (middle) middle.tabIndex = 0;
  }

  describe(words: (cell: string) => string): void {
    for (const [cell, element] of this.elements) {
      const label = words(cell);
      if (element.ariaLabel !== label) element.ariaLabel = label;
    }
  }

  private near(row: number, col: number): HTMLElement | undefined {
    const within = <T>(items: T[], index: number): T | undefined => items[Math.max(0, Math.min(index, items.length - 1))];
    return this.elements.get(within(within(this.rows, row) ?? [], col) ?? "");
  }

  private create(cell: string, row: number, col: number): HTMLElement {
    const element = html("div", { role: "gridcell", tabindex: -1, "data-cell": cell });
    this.elements.set(cell, element);
    element.addEventListener("pointerenter", ({ pointerType }) => this.listener.onHover(pointerType === "mouse" ? cell : null));
    element.addEventListener("pointerdown", ({ pointerType }) => (this.isTouched = pointerType !== "mouse"));
    // A click leaves the focus off the board, so that the arrow keys go on stepping through the game.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.addEventListener("click", () => this.listener.onPick(cell, this.isTouched && element.clientWidth < FINGER_PIXELS));
    element.addEventListener("focus", () => {
      for (const other of this.elements.values()) other.tabIndex = other === element ? 0 : -1;
    });
    element.addEventListener("keydown", (event) => {
      const arrow = event.altKey || event.metaKey ? undefined : ARROWS[event.key];
      if (arrow) this.near(row + arrow[0], col + arrow[1])?.focus();
      else if (event.key !== "Enter" && event.key !== " ") return;
      else if (!event.repeat) this.listener.onPick(cell, false);
      event.preventDefault();
    });
    return element;
  }
}
