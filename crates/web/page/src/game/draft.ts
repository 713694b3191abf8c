/** A position that is being set up. It need not be valid. */

import { type Game, GameTree, type Player } from "kinarow/judge";
import { columnOf } from "../board/geometry.ts";

export interface Draft {
  first: string[];
  second: string[];
  blocked: string[];
  toMove: Player | null;
}

/** What a tap puts on a cell. */
export type Tool = Player | "blocked" | "erase";

export function draftOf({ stones, blocked, toMove }: Game): Draft {
  return { ...stones, blocked, toMove };
}

/** Throws, and says why, unless the draft is a position. */
export function treeOfDraft(rules: string, { blocked, ...start }: Draft): GameTree {
  return new GameTree(rules, { start, blocked });
}

function contentOf(draft: Draft, cell: string): Tool {
  return (["first", "second", "blocked"] as const).find((tool) => draft[tool].includes(cell)) ?? "erase";
}

function put(draft: Draft, cell: string, tool: Tool): Draft {
  const cells = (own: Exclude<Tool, "erase">): string[] => [...draft[own].filter((each) => each !== cell), ...(own === tool ? [cell] : [])];
  return { ...draft, first: cells("first"), second: cells("second"), blocked: cells("blocked") };
}

/** The draft after the discs of a cell's column have fallen as far as they can. They pass over blocked cells. */
function settled(draft: Draft, { cells }: Game, cell: string): Draft {
  const slots = cells.flat().filter((each) => columnOf(each) === columnOf(cell) && !draft.blocked.includes(each)).reverse();
  const discs = slots.map((slot) => contentOf(draft, slot)).filter((content) => content !== "erase");
  return slots.reduce((result, slot, height) => put(result, slot, discs[height] ?? "erase"), draft);
}

/** The draft after a tap: the tool's stone is put on the cell, or lifted if it was there. */
export function tapped(draft: Draft, game: Game, cell: string, tool: Tool): Draft {
  const changed = put(draft, cell, contentOf(draft, cell) === tool ? "erase" : tool);
  return game.hasGravity ? settled(changed, game, cell) : changed;
}

/** Where a tap would put a stone. */
export function landing(draft: Draft, game: Game, cell: string, player: Player): string {
  const isEmpty = contentOf(draft, cell) === "erase";
  return (isEmpty ? tapped(draft, game, cell, player)[player].find((each) => !draft[player].includes(each)) : undefined) ?? cell;
}
