/** The stored form of a sheet: JSON with a version. Nothing read from it is trusted. */

import { type ReviewedMove, type Start, levels } from "kinarow";
import { inspectSource } from "../game/record.ts";
import {
  type Line, type Sheet,
  MODES, PLAYERS, SEATS, freePosition, inspect, movesOf, newSheet,
} from "../game/sheet.ts";

const VERSION = 1;

export function encode(sheet: Sheet, savedAt: number): string {
  return JSON.stringify({ version: VERSION, savedAt, ...sheet });
}

/** Throws, and says why, unless the text is a whole and legal game. */
export function decode(text: string): Sheet {
  const stored: unknown = JSON.parse(text);
  if (isObject(stored) && isNumber(stored.version) && stored.version > VERSION) {
    throw new Error("it was stored by a newer version of this page");
  }
  if (!isObject(stored) || stored.version !== VERSION) throw new Error("it is no stored game");
  const parts = Object.entries(SHEET).map(([key, fits]) => {
    if (!fits(stored[key])) throw new Error(`its “${key}” is damaged`);
    return [key, stored[key]];
  });
  const sheet = newSheet(Object.fromEntries(parts) as Sheet);
  inspect(freePosition(sheet, sheet.study.steps), () => null);
  if (sheet.source !== null) inspectSource(sheet.source, () => null);
  if (sheet.mode === "setup" && !sheet.draft) throw new Error("its “draft” is missing");
  const isReviewWhole = sheet.review?.length === movesOf(sheet).length;
  return { ...sheet, review: isReviewWhole ? sheet.review : null };
}

/** When the text was stored, in milliseconds since 1970; 0 if it does not say. */
export function savedAt(text: string): number {
  return Number(/"savedAt":(\d{1,15})\b/.exec(text.slice(0, 60))?.[1] ?? 0);
}

type Check = (value: unknown) => boolean;

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

const isText: Check = (value) => typeof value === "string";
const isNumber = (value: unknown): value is number => typeof value === "number";
const isFlag: Check = (value) => typeof value === "boolean";
const oneOf = (values: readonly unknown[]): Check => (value) => values.includes(value);
const orNull = (fits: Check): Check => (value) => value === null || fits(value);
const listOf = (fits: Check): Check => (value) => Array.isArray(value) && value.every(fits);
const shaped = (fields: Record<string, Check>): Check => (value) =>
  isObject(value) && Object.entries(fields).every(([key, fits]) => fits(value[key]));

const isLine: Check = (value) => {
  if (!shaped({ steps: listOf(isText), at: Number.isInteger })(value)) return false;
  const { steps, at } = value as Line;
  return at >= 0 && at <= steps.length;
};

const START: Record<keyof Start, Check> = {
  first: listOf(isText),
  second: listOf(isText),
  toMove: orNull(oneOf(PLAYERS)),
};

const REVIEWED_MOVE = {
  number: Number.isInteger,
  player: oneOf(PLAYERS),
  move: isText,
  best: isText,
  before: isNumber,
  after: isNumber,
  proved: isFlag,
  label: oneOf([null, "blunder", "missed-win", "mistake"]),
} satisfies Partial<Record<keyof ReviewedMove, Check>>;

const SHEET: Record<keyof Sheet, Check> = {
  rules: isText,
  start: orNull(shaped(START)),
  opening: oneOf([null, "swap2"]),
  names: shaped({ first: orNull(isText), second: orNull(isText) }),
  source: orNull(isText),
  game: isLine,
  engine: orNull(shaped({ seat: oneOf(SEATS), level: (level) => oneOf(levels())(level) })),
  mode: oneOf(MODES),
  study: isLine,
  draft: orNull(shaped(START)),
  review: orNull(listOf(shaped(REVIEWED_MOVE))),
};
