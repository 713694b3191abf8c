/** Turning to a game from storage, a link or a file. The game in hand always stays in storage. */

import type { App } from "../app.ts";
import { type Session, isBlank } from "../game/session.ts";
import { tell, warn } from "../notices.ts";
import { capitalised, cause } from "../words.ts";
import { askFileWorker } from "../workers/runner.ts";
import { fromLink } from "./link.ts";
import { type Entry, attempt } from "./store.ts";
import { decode, piecesOf, unreadSource } from "./stored.ts";

const MOST_WARNINGS = 3;

/** Throws, and says why, if the game is damaged. */
export async function load({ text, view }: Entry): Promise<Session> {
  const source = unreadSource(text);
  return decode(text, view, source === null ? null : await askFileWorker("readOne", source));
}

/** Opens a game from outside. If it is stored already, that copy is opened, at the same position. */
export function open(app: App, session: Session, warnings: string[] = []): void {
  app.flush();
  const [pieces, left, wasBlank] = [piecesOf(session), app.store.key, isBlank(app.session)];
  const copy = isBlank(session) ? undefined : app.store.list().find(({ text }) => pieces.every((piece) => text.includes(piece)));
  const stored = copy && attempt(() => decode(copy.text));
  if (copy && stored) {
    stored.tree.goTo(session.tree.path);
    app.resume({ ...stored, mode: session.mode }, copy.key);
    session.tree.free();
  } else app.begin(session);
  const sentences = warnings.slice(0, MOST_WARNINGS).map((warning) => `${capitalised(cause(warning))}.`);
  if (warnings.length > MOST_WARNINGS) sentences.push(`There are ${warnings.length - MOST_WARNINGS} more such remarks.`);
  if (!wasBlank && app.store.key !== left) sentences.push("The game you had open is in My games.");
  if (sentences.length > 0) tell(sentences.join(" "));
}

export async function openLink(app: App, link: string): Promise<void> {
  try {
    open(app, await fromLink(link));
  } catch (error) {
    warn(`This link cannot be opened: ${cause(error)}.`);
  }
  app.store.noteInTab();
}
