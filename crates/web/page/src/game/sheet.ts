/** A sheet is all that the page knows about one game. It is plain data, and never changed in place. */

import { Game, type Choice, type Level, type Player, type ReviewedMove, type Seat, type Start } from "kinarow";
import { MAX_SIDE } from "../limits.ts";

export const MODES = ["play", "study", "setup"] as const;
export const PLAYERS = ["first", "second"] as const;
export const SEATS = ["opener", "other"] as const;
export type Mode = (typeof MODES)[number];

/** Moves, and in a game also swap2's choices. The first `at` are on the board. */
export interface Line {
  steps: string[];
  at: number;
}

export interface Opponent {
  seat: Seat;
  level: Level;
}

export type Names = Record<Player, string | null>;

/** Enough to build a `Game`, here or in a worker. */
export interface Position {
  rules: string;
  start: Start | null;
  opening: "swap2" | null;
  steps: string[];
}

export interface Sheet {
  rules: string;
  start: Start | null;
  opening: "swap2" | null;
  names: Names;
  /** The file's game as SGF, so that saving gives back its comments and variations. */
  source: string | null;
  game: Line;
  engine: Opponent | null;
  mode: Mode;
  /** What Study shows: the game's moves, or others that are being tried. */
  study: Line;
  /** The position being set up, which need not be valid. */
  draft: Start | null;
  review: ReviewedMove[] | null;
}

/** A sheet with these parts, and nothing else on it. Throws unless the page can show the game. */
export function newSheet(parts: Partial<Sheet> & { rules: string }): Sheet {
  const game = parts.game ?? wholeLine([]);
  const blank = { start: null, opening: null, source: null, engine: null, draft: null, review: null };
  const names = { first: null, second: null };
  const sheet: Sheet = { ...blank, names, game, mode: "play", study: withoutChoices(game), ...parts };
  inspect({ ...sheet, steps: game.steps }, ({ width, height }) => {
    if (Math.max(width, height) > MAX_SIDE) {
      throw new Error(`the board is ${width}×${height}, and this page shows sides up to ${MAX_SIDE}`);
    }
  });
  return sheet;
}

export function isChoice(step: string): step is Choice {
  return step === "black" || step === "white" || step === "place";
}

export function wholeLine(steps: string[]): Line {
  return { steps, at: steps.length };
}

export function played(line: Line): string[] {
  return line.steps.slice(0, line.at);
}

export function withoutChoices(line: Line): Line {
  const isMove = (step: string): boolean => !isChoice(step);
  return { steps: line.steps.filter(isMove), at: played(line).filter(isMove).length };
}

/** All the moves of the game, with those that were taken back. */
export function movesOf(sheet: Sheet): string[] {
  return withoutChoices(sheet.game).steps;
}

/** How many steps two lists share from the start. */
export function sharedLength(one: string[], other: string[]): number {
  const index = one.findIndex((step, place) => step !== other[place]);
  return index < 0 ? one.length : index;
}

/** Whether Study has left the game's own moves. */
export function isTrying(sheet: Sheet): boolean {
  return sharedLength(sheet.study.steps, movesOf(sheet)) < sheet.study.steps.length;
}

/** Whether nothing would be lost with it. */
export function isBlank(sheet: Sheet): boolean {
  const { game, study, start, source, draft } = sheet;
  const drafted = draft ? draft.first.length + draft.second.length : 0;
  return game.steps.length + study.steps.length + drafted === 0 && !start && !source;
}

export function gamePosition({ rules, start, opening, game }: Sheet): Position {
  return { rules, start, opening, steps: played(game) };
}

/** The position after these moves, where the colours are no one's to choose. */
export function freePosition({ rules, start }: Sheet, moves: string[]): Position {
  return { rules, start, opening: null, steps: moves };
}

/** Builds the game, looks at it, and frees it. */
export function inspect<T>(position: Position, look: (game: Game) => T): T {
  const game = toGame(position);
  try {
    return look(game);
  } finally {
    game.free();
  }
}

export function toGame({ rules, start, opening, steps }: Position): Game {
  const moves = steps.filter((step) => !isChoice(step));
  return new Game(rules, { start, opening, moves, choices: steps.filter(isChoice) });
}
