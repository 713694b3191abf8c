/** A game in a link. It comes after the `#`, so it is never sent to the server. */

import type { Player } from "kinarow";
import { type Sheet, gamePosition, inspect, newSheet, played, wholeLine } from "../game/sheet.ts";
import { clipped } from "../words.ts";

const VERSION = "1";

export function toLink(sheet: Sheet): string {
  const fields = {
    v: VERSION,
    rules: sheet.rules,
    opening: sheet.opening,
    first: sheet.start?.first.join(","),
    second: sheet.start?.second.join(","),
    toMove: sheet.start?.toMove,
    firstName: sheet.names.first,
    secondName: sheet.names.second,
    moves: played(sheet.game).join(","),
    // It comes last, so that a link that was cut short is noticed.
    n: String(sheet.game.at),
  };
  const filled = Object.entries(fields).filter((entry): entry is [string, string] => Boolean(entry[1]));
  const hash = new URLSearchParams(filled).toString().replaceAll("%2C", ",").replaceAll("%3D", "=");
  return new URL(`#${hash}`, location.href).href;
}

export function isLink(text: string): boolean {
  return /^(https?:\S*)?#v=\S*$/.test(text);
}

/** Throws, and says why, unless the link holds a whole and legal game. */
export function fromLink(link: string): Sheet {
  const fields = new URLSearchParams(link.slice(link.indexOf("#") + 1));
  const list = (name: string): string[] => fields.get(name)?.split(",").filter(Boolean) ?? [];
  const [version, rules, steps] = [fields.get("v"), fields.get("rules"), list("moves")];
  if (version === null) throw new Error("it holds no game");
  if (version !== VERSION) throw new Error(`it is of version “${clipped(version, 8)}”, and this page reads ${VERSION}`);
  if (rules === null || fields.get("n") !== String(steps.length)) throw new Error("it has been cut short or changed");

  // The package checks these two, as it does the rules and the moves.
  const toMove = fields.get("toMove") as Player | null;
  const opening = fields.get("opening") as "swap2" | null;
  const start = { first: list("first"), second: list("second"), toMove };
  const sheet = newSheet({
    rules,
    opening,
    start: start.first.length > 0 || start.second.length > 0 || toMove !== null ? start : null,
    names: { first: fields.get("firstName"), second: fields.get("secondName") },
    game: wholeLine(steps),
  });
  return inspect(gamePosition(sheet), (game) => ({ ...sheet, mode: game.done ? "study" : "play" }));
}
