/** Checks of stored data, which is never trusted. The package checks trees and records itself. */

import type { ReviewedMove } from "kinarow/engine";
import { LEVELS, PLAYERS, SEATS } from "../game/session.ts";

export type Check = (value: unknown) => boolean;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

export const isText: Check = (value) => typeof value === "string";
export const isNumber: Check = (value) => typeof value === "number";
export const isFlag: Check = (value) => typeof value === "boolean";
export const oneOf = (values: readonly unknown[]): Check => (value) => values.includes(value);
export const orNull = (fits: Check): Check => (value) => value === null || fits(value);
export const listOf = (fits: Check): Check => (value) => Array.isArray(value) && value.every(fits);
export const shaped = (fields: Record<string, Check>): Check => (value) =>
  isObject(value) && Object.entries(fields).every(([key, fits]) => fits(value[key]));

/** These fields of an object, and no others. Throws, and names the first that is wrong. */
export function checked<T>(value: unknown, fields: Record<keyof T, Check>): T {
  return Object.fromEntries(Object.entries<Check>(fields).map(([key, fits]) => {
    if (!isObject(value) || !fits(value[key])) throw new Error(`its “${key}” is damaged`);
    return [key, value[key]];
  })) as T;
}

export const isNames = shaped({ first: orNull(isText), second: orNull(isText) });
export const isFacts = shaped({ names: isNames, event: orNull(isText), date: orNull(isText), comment: orNull(isText) });
export const isOpponent = shaped({ seat: oneOf(SEATS), level: oneOf(LEVELS) });
export const isStart = shaped({ first: listOf(isText), second: listOf(isText), toMove: orNull(oneOf(PLAYERS)) });
export const isDraft: Check = (value) => isStart(value) && shaped({ blocked: listOf(isText) })(value);

export const isReviewedMove = shaped({
  number: Number.isInteger,
  player: oneOf(PLAYERS),
  move: isText,
  best: isText,
  before: isNumber,
  after: isNumber,
  proved: isFlag,
  label: oneOf([null, "blunder", "missed-win", "mistake"]),
} satisfies Partial<Record<keyof ReviewedMove, Check>>);
