/** Small helpers for writing sentences. */

import { MAX_SIDE } from "./limits.ts";

/** A cell's name keeps its small letter. */
export function capitalised(text: string): string {
  return /^[a-z]{1,2}\d/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** Text from a file may be of any length. */
export function clipped(text: string, length = 60): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

/** Why something was thrown. The package writes for programmers, so its quotes, limits and sides become the page's. */
export function cause(error: unknown, sides = { first: "X", second: "O" }): string {
  const message = error instanceof Error ? error.message : error;
  if (typeof message !== "string" || message === "") return "something unexpected went wrong";
  return message
    .replace(/(must be from 1 to|sides go up to) (4096|1024)\b/, `$1 ${MAX_SIDE}`)
    .replace(/`([^`]*)`|\b[XO]\b/g, (word, quoted?: string) => (quoted === undefined ? sides[word === "X" ? "first" : "second"] : `“${quoted}”`));
}
