/** A session is all that the page knows about one game. The moves, the opening and the ending are in its tree. */

import type { Level, ReviewedMove } from "kinarow/engine";
import { Game, GameTree, type Player, type Seat, type Stored, type TreeOptions } from "kinarow/judge";
import { checkSize } from "../limits.ts";
import type { Draft } from "./draft.ts";

export const MODES = ["play", "study", "setup"] as const;
export const PLAYERS = ["first", "second"] as const;
export const SEATS = ["opener", "other"] as const;
export const LEVELS = ["beginner", "easy", "medium", "hard", "full"] as const satisfies Level[];
export type Mode = (typeof MODES)[number];

export interface Opponent {
  seat: Seat;
  level: Level;
}

/** What a file or a link says about its game. */
export interface Facts {
  names: Record<Player, string | null>;
  event: string | null;
  date: string | null;
  comment: string | null;
}

export const NO_FACTS: Facts = { names: { first: null, second: null }, event: null, date: null, comment: null };

export interface Review {
  /** The steps that were reviewed. The review stays with them, whichever line is the main one. */
  line: string[];
  moves: ReviewedMove[];
}

export interface Session {
  tree: GameTree;
  facts: Facts;
  /** The file's record without its tree, so that saving gives back all its properties. */
  record: Stored | null;
  /** Whether it is a game that others have played. Play never changes such a game: it starts a new one. */
  isFixed: boolean;
  /** Whether its first move was made in Study, which then writes the main line until Play takes over. */
  isSketch: boolean;
  engine: Opponent | null;
  mode: Mode;
  draft: Draft | null;
  review: Review | null;
}

/** Throws unless the page can show the tree's board. */
export function newSession(tree: GameTree, parts: Partial<Session> = {}): Session {
  using(tree.toGame(), checkSize);
  return { tree, facts: NO_FACTS, record: null, isFixed: false, isSketch: false, engine: null, mode: "play", draft: null, review: null, ...parts };
}

/** The session of a game that comes from a file or a link. */
export function openedSession(tree: GameTree, parts: Partial<Session>): Session {
  const { names, event } = parts.facts ?? NO_FACTS;
  const isFinished = at(tree, tree.mainLine, () => tree.isOver || tree.ending !== null);
  return newSession(tree, { isFixed: isFinished || (names.first ?? names.second ?? event) !== null, ...parts });
}

/** Looks at one of the package's objects, and frees it. */
export function using<Thing extends { free: () => void }, T>(thing: Thing, look: (thing: Thing) => T): T {
  try {
    return look(thing);
  } finally {
    thing.free();
  }
}

/** Looks at a tree with its cursor elsewhere. */
export function at<T>(tree: GameTree, path: string[], look: () => T): T {
  const before = tree.path;
  tree.goTo(path);
  try {
    return look();
  } finally {
    tree.goTo(before);
  }
}

/** A tree that starts as this one does, and has only these steps. */
export function treeOf({ rules, start, blocked, opening }: GameTree, steps: string[], changes: TreeOptions = {}): GameTree {
  const tree = new GameTree(rules, { start, blocked, opening, ...changes });
  tree.goTo(steps);
  return tree;
}

/** Looks at the empty board of some rules. */
export function ofRules<T>(rules: string, look: (game: Game) => T): T {
  return using(new Game(rules), look);
}

/** Whether a step is a stone or a pass, and not an opening's choice or offer. */
export function isMove(step: string): boolean {
  return /^([a-z]+\d+|pass)$/.test(step);
}

/** How many steps two lines share from the start. */
export function sharedLength(one: string[], other: string[]): number {
  const index = one.findIndex((step, place) => step !== other[place]);
  return index < 0 ? one.length : index;
}

export function startsWith(line: string[], path: string[]): boolean {
  return sharedLength(path, line) === path.length;
}

/** Whether nothing would be lost with it. */
export function isBlank({ tree, record, draft }: Session): boolean {
  return !record && !draft && !tree.start && at(tree, [], () => tree.children.length === 0 && tree.comment === null);
}
