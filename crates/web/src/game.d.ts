/** X, black or red; and O, white or yellow. */
export type Player = "first" | "second";
export type Outcome = Player | "draw";
export type Verdict = Outcome | "ongoing";
export type Reason = "line" | "foul" | "full" | "passes";
export type Foul = "double-three" | "double-four" | "overline";
export type Opening = "swap2" | "soosyrv-8" | "taraguchi-10";
/** One of the two people or programs, whichever colour it ends up with. The opener places the first stone. */
export type Seat = "opener" | "other";
/** A colour; in swap2, to place two more stones; in Taraguchi-10, to make ten offers; in Soosõrv-8, their number. */
export type Choice = "black" | "white" | "place" | "offer" | `${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8}`;
export type Mark = "!!" | "!" | "!?" | "?!" | "?" | "??";
export type EndedBy = "resignation" | "time" | "forfeit" | "agreement";

/** The result that the players or a referee gave a game. The stones may show another, or none. */
export interface Ending {
  claim: Outcome;
  endedBy: EndedBy | null;
}

/** What a `toJSON` gives: plain data with a version, which `fromJSON` of every later release takes back. */
export interface Stored {
  version: number;
  [key: string]: unknown;
}

/** Stones that are there before the first move. With `toMove` null, their counts say who moves. */
export interface Start {
  first: string[];
  second: string[];
  toMove: Player | null;
}

export interface TreeOptions {
  start?: Partial<Start> | null;
  /** Obstacles, or holes in the board. */
  blocked?: readonly string[];
  opening?: Opening | null;
}

export interface GameOptions extends TreeOptions {
  /** An opening's choices and offers can stand among them, as they do in `path`. */
  moves?: readonly string[];
  /** The opening's choices in order, if `moves` leaves them out. */
  choices?: readonly Choice[];
}

/** A node of a `GameTree`. The root has no step, player or seat. */
export interface TreeNode {
  /** A move, a choice, or an offer such as `+h8`. */
  step: string | null;
  /** Which move of the line it is, from 1; `null` if the step is no move. */
  number: number | null;
  /** The side that was to move before the step. */
  player: Player | null;
  seat: Seat | null;
  comment: string | null;
  mark: Mark | null;
  ending: Ending | null;
  /** The steps that follow, the main line first. */
  children: string[];
}

/** The keys of `kinarow judge --json`. */
export interface Summary {
  rules: string;
  /** The number of stones on the board. */
  moves: number;
  /** Only if there are any. */
  blocked?: string[];
  result: Verdict;
  reason: Reason | null;
  lines: string[][];
  forbidden?: Record<string, Foul>;
}

/** Some stones of one side on one line, which threaten to win. The names serve for any k. */
export interface Threat {
  shape: "open-four" | "four" | "open-three";
  /** The stones that it lacks for a win. */
  missing: number;
  /** The cells that complete a four, or that make a three an open four. */
  points: string[];
}

/** What a move does. */
export interface Explanation {
  wins: boolean;
  /** By a foul, or under misère by completing a line. */
  loses: boolean;
  foul: Foul | null;
  makes: Threat[];
  forks: boolean;
  /** The opponent's threats that it stops, and whether the opponent would have forked there. */
  blocks: Threat[];
  blocksFork: boolean;
  /** All of that in words that follow the move's name, such as "blocks a four". A quiet move has none. */
  text: string;
}
