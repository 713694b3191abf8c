/** X, black or red; and O, white or yellow. */
export type Player = "first" | "second";
export type Outcome = Player | "draw";
export type Verdict = Outcome | "ongoing";
export type Reason = "line" | "foul" | "full" | "passes";
export type Foul = "double-three" | "double-four" | "overline";
/** In swap2: who places the first three stones, and who chooses first. */
export type Seat = "opener" | "other";
export type Choice = "black" | "white" | "place";

/** Stones that are there before the first move. With `toMove` null, their counts say who moves. */
export interface Start {
  first: string[];
  second: string[];
  toMove: Player | null;
}

export interface GameOptions {
  start?: Partial<Start> | null;
  moves?: readonly string[];
  opening?: "swap2" | null;
  /** The choices that were made in the opening, in order. */
  choices?: readonly Choice[];
}

/** The keys of `kinarow judge --json`. */
export interface Summary {
  rules: string;
  /** The number of stones on the board. */
  moves: number;
  result: Verdict;
  reason: Reason | null;
  lines: string[][];
  forbidden?: Record<string, Foul>;
}
