export type WritableFormat = "moves" | "board" | "psq" | "sgf" | "csv" | "jsonl" | "actions";
export type Format = WritableFormat | "scored" | "pgn" | "rif" | "rec" | "c5" | "lib";

export interface ReadOptions {
  /** A preset or k replaces the file's rule, and other words change it. A move list needs them. */
  rules?: string;
  /** By default, the content decides. */
  format?: Format;
  /** The number of the leftmost column, in a list of columns. */
  columnsFrom?: 0 | 1;
  /** Whether the columns are lettered as in Go, where j follows h. */
  skipI?: boolean;
  /** Blocked cells, for the games that state none. */
  blocked?: readonly string[];
  /** Who began, in a picture of red and yellow discs. */
  first?: "red" | "yellow";
  /** Hears of each game that cannot be read. Without it, that error is thrown. */
  onError?: (error: ReadError) => void;
}

export interface ReadError extends Error {
  /** The game's place in the file, from 1. */
  game: number;
  line: number | null;
  /** The message without its advice on options. */
  cause?: string;
  /** The option that may cure it. */
  remedy: "rules" | "format" | "columnsFrom" | "first" | null;
}

export interface RecordOptions {
  names?: readonly [string | null, string | null];
  event?: string | null;
  date?: string | null;
  /** A stated result, such as a win by resignation. */
  claim?: Outcome | null;
  /** How that result came about. It needs a `claim`. */
  endedBy?: EndedBy | null;
}

export interface Written {
  text: string;
  /** What the record has and the text does not, as phrases: `the comments`. */
  losses: string[];
}
