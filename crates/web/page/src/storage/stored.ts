/** The stored form of a session: JSON with a version. The view, which changes far more often, is stored apart. */

import { GameTree, type Stored } from "kinarow/judge";
import { MODES, type Mode, type Session, at, newSession } from "../game/session.ts";
import type { FileGame } from "../workers/listing.ts";
import { checked, isDraft, isFacts, isFlag, isObject, isOpponent, isReviewedMove, isText, listOf, oneOf, orNull, shaped } from "./checks.ts";
import { sourceOf, upgrade } from "./version-1.ts";

const VERSION = 2;

/** The tree has its cursor at the root. */
type StoredGame = Omit<Session, "tree" | "mode"> & { tree: Stored };

interface View {
  mode: Mode;
  path: string[];
}

function toStored({ tree, facts, record, isFixed, isSketch, engine, draft, review }: Session): StoredGame {
  return { tree: at(tree, [], () => tree.toJSON()), facts, record, isFixed, isSketch, engine, draft, review };
}

export function encode(session: Session): string {
  return JSON.stringify({ version: VERSION, savedAt: Date.now(), ...toStored(session) });
}

export function encodeView({ mode, tree }: Session): string {
  return JSON.stringify({ savedAt: Date.now(), mode, path: tree.path });
}

function parse(text: string): Record<string, unknown> {
  let stored: unknown;
  try {
    stored = JSON.parse(text);
  } catch {
    throw new Error("it has been cut short or changed");
  }
  if (!isObject(stored) || typeof stored.version !== "number") throw new Error("it is no stored game");
  if (stored.version > VERSION) throw new Error("it was stored by a newer version of this page");
  return stored;
}

/** The SGF that a game of version 1 came from. `decode` needs it read, to give the game whole. */
export function unreadSource(text: string): string | null {
  return text.startsWith(`{"version":${VERSION},`) ? null : sourceOf(parse(text));
}

/** Throws, and says why, unless the text is a whole and legal game. */
export function decode(text: string, view: string | null = null, source: FileGame | null = null): Session {
  const stored = parse(text);
  const session = stored.version === 1 ? upgrade(stored, source) : fromStored(stored);
  if (view !== null) show(session, view);
  return session;
}

function fromStored(stored: unknown): Session {
  const { tree, ...parts } = checked<StoredGame>(stored, {
    tree: isObject,
    facts: isFacts,
    record: orNull(isObject),
    isFixed: isFlag,
    isSketch: isFlag,
    engine: orNull(isOpponent),
    draft: orNull(isDraft),
    review: orNull(shaped({ line: listOf(isText), moves: listOf(isReviewedMove) })),
  });
  const session = newSession(GameTree.fromJSON(tree), parts);
  session.tree.goToLast();
  return session;
}

/** A view that does not fit its game is passed over: nothing is lost with it. */
function show(session: Session, view: string): void {
  try {
    const { mode, path } = checked<View>(JSON.parse(view), { mode: oneOf(MODES), path: listOf(isText) });
    session.tree.line(path); // Throws unless the tree has that node.
    if (mode !== "play" || session.isFixed) session.tree.goTo(path);
    if (mode !== "setup" || session.draft) session.mode = mode;
  } catch {
    return;
  }
}

/** When a game or a view was stored, in milliseconds since 1970; 0 if it does not say. */
export function savedAt(text: string | null): number {
  return Number(/"savedAt":(\d{1,15})\b/.exec(text?.slice(0, 60) ?? "")?.[1] ?? 0);
}

/** The pieces of text that a stored game has, if it has all that this one from a link or a file has. */
export function piecesOf(session: Session): string[] {
  const { tree, facts, record, draft } = toStored(session);
  return [{ tree, facts }, record && { record }, draft && { draft }].flatMap((fields) => (fields ? [`${JSON.stringify(fields).slice(1, -1)},`] : []));
}
