/** The opponent that was chosen last, which the form for a new game offers again. */

import type { Opponent } from "../game/session.ts";
import { isOpponent, orNull } from "./checks.ts";
import { attempt } from "./store.ts";

const KEY = "kinarow.opponent";

function stored(): Opponent | null {
  const value = attempt((): unknown[] => [JSON.parse(localStorage.getItem(KEY) ?? "")]);
  return value?.every(orNull(isOpponent)) ? (value[0] as Opponent | null) : { seat: "other", level: "medium" };
}

let last = stored();

/** `null` is another person. */
export function lastOpponent(): Opponent | null {
  return last;
}

export function rememberOpponent(opponent: Opponent | null): void {
  last = opponent;
  attempt(() => localStorage.setItem(KEY, JSON.stringify(opponent)));
}
