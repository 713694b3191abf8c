export type Level = "beginner" | "easy" | "medium" | "hard" | "full";
export type Label = "blunder" | "missed-win" | "mistake";

/** A search ends at the first limit that it reaches. */
export interface Limits {
  /** In seconds. */
  time?: number;
  /** Unlike a time, it gives the same answer on every run. */
  nodes?: number;
  /** The search asks this many times a millisecond, and stops once it says true. */
  stopWhen?: () => boolean;
}

export interface EngineLimits extends Limits {
  /** In iterations of the search. */
  depth?: number;
}

export interface EngineOptions {
  /** By default, `full`. */
  level?: Level | 1 | 2 | 3 | 4 | 5;
  /** A seed gives the same games here as in Rust and Python. By default it is random. */
  seed?: number | bigint;
  /** For the tables, in bytes: up to 256 MiB, and by default 64 MiB. */
  memory?: number;
  /** The bytes of `kinarow/connect4.book`. With them, `full` and reviews are exact at Connect Four from the first move. */
  book?: Uint8Array | ArrayBuffer;
}

export interface SolverOptions {
  /** For the table, in bytes: up to 256 MiB, which is the default. */
  memory?: number;
  /** The bytes of `kinarow/connect4.book`, which makes the openings of Connect Four quick to solve. */
  book?: Uint8Array | ArrayBuffer;
}

export interface WithinOptions extends Limits {
  /** Takes the first win that is found, and does not prove that none is quicker. */
  weak?: boolean;
  /** Asks which moves win in time too. */
  allMoves?: boolean;
}

/** Continuous fours (VCF), or continuous threats (VCT). */
export type By = "fours" | "threats";

export interface SolveOptions extends Limits {
  /** Asks only who wins, which is quicker. */
  weak?: boolean;
  /** Asks for the value of every move too. */
  allMoves?: boolean;
}

export interface Engine {
  /** A move for the side to move: one stone, even if the turn has several. Throws if the game is over. */
  search(game: Game, limits?: EngineLimits): Analysis;
  search(game: LineGame, limits?: EngineLimits): Analysis<number>;
}

/** A move that the engine thinks well of. */
export interface Analysis<Move = string> {
  best: Move;
  /** For the side to move: `+120`, `win in 5`, `loss in 4` or `draw`. */
  score: string;
  /** The points that the side to move can expect, from 0 to 1. */
  expected: number;
  proved: boolean;
  line: Move[];
  depth: number;
  nodes: number;
}

export interface MoveValue<Move = string> {
  move: Move;
  result: Outcome;
  plies?: number;
}

export interface Solver {
  /** Who wins with best play, how soon, and by which move. */
  solve(game: Game, options?: SolveOptions): Solution;
  solve(game: LineGame, options?: SolveOptions): Omit<Solution<number>, "rules">;
}

/** The keys of `kinarow solve --json`. */
export interface Solution<Move = string> {
  rules: string;
  result: Outcome | "unknown";
  /** The stones still to be placed. A weak query leaves it out. */
  plies?: number | null;
  best: Move | null;
  nodes: number;
  /** If it was asked for; `null` if a limit came first. */
  allMoves?: MoveValue<Move>[] | null;
}

/** The keys of `kinarow solve --within N --json`. `none` is a proof too. */
export interface Within {
  rules: string;
  result: Player | "none" | "unknown";
  /** From `solveWithin` without `weak`, it is also `null` for a win that was not proved the quickest in time. */
  plies: number | null;
  best: string | null;
  line: string[] | null;
  nodes: number;
  /** If it was asked for. */
  allMoves?: MoveWithin[];
}

/** A win with every defence that matters. */
export interface WinTree extends Within {
  /** The game, and after it the win, with the longest defence first. The cursor is on the position that was solved. */
  tree: GameTree | null;
  /** Whether it has all of those defences. A limit may come first. */
  complete: boolean;
}

/** Whether one move wins in time, and in how many stones, its own included. */
export interface MoveWithin {
  move: string;
  result: Player | "none" | "unknown";
  plies: number | null;
}

/** The keys of `kinarow review --json`. */
export interface ReviewedMove {
  number: number;
  player: Player;
  move: string;
  best: string;
  /** The mover's expected score with the best move, and after this one: from 0 to 1. */
  before: number;
  after: number;
  proved: boolean;
  label: Label | null;
  /** Whether this is the loser's point of no return. A game has one at most. */
  turningPoint: boolean;
  line: string[];
  /** What the move and the best one do, as the `text` of an `Explanation`. */
  explanation: string;
  bestExplanation: string;
}
