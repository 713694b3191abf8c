/**
 * A game in a link. It comes after the `#`, so it is never sent to the server.
 * Version 1 is readable, and holds one line of play. Version 2 is compressed, and holds any tree.
 */

import { GameTree, type Opening, type Player, type Stored } from "kinarow/judge";
import { MODES, NO_FACTS, type Session, openedSession, using } from "../game/session.ts";
import { clipped } from "../words.ts";
import { checked, isDraft, isFacts, isObject, oneOf, orNull } from "./checks.ts";

/** Browsers take more, but mail and chat programs do not. */
const LONGEST_LINK = 16_000;
/** The most text that a link may unpack to. */
const MOST_BYTES = 1 << 20;
const CUT_SHORT = "it has been cut short or changed";

type Packed = Pick<Session, "facts" | "mode" | "draft"> & { tree: Stored };

function toPacked({ tree, facts, mode, draft }: Session): string {
  return JSON.stringify({ tree: tree.toJSON(), facts, mode, draft: mode === "setup" ? draft : null } satisfies Packed);
}

function toPlain({ tree: { rules, opening, start, path }, facts: { names } }: Session): URLSearchParams {
  const fields = {
    v: "1",
    rules,
    opening,
    first: start?.first.join(),
    second: start?.second.join(),
    toMove: start?.toMove,
    firstName: names.first,
    secondName: names.second,
    moves: path.join(),
    // It comes last, so that a link that was cut short is noticed.
    n: String(path.length),
  };
  return new URLSearchParams(Object.entries(fields).filter((entry): entry is [string, string] => Boolean(entry[1])));
}

function fromPlain(fields: URLSearchParams): Session {
  const list = (name: string): string[] => fields.get(name)?.split(",").filter(Boolean) ?? [];
  const [rules, steps] = [fields.get("rules"), list("moves")];
  if (rules === null || fields.get("n") !== String(steps.length)) throw new Error(CUT_SHORT);
  // The package checks these two, as it does the rules and the moves.
  const toMove = fields.get("toMove") as Player | null;
  const opening = fields.get("opening") as Opening | null;
  const tree = new GameTree(rules, { opening, start: { first: list("first"), second: list("second"), toMove } });
  for (const step of steps) tree.play(step);
  const names = { first: fields.get("firstName"), second: fields.get("secondName") };
  return openedSession(tree, { facts: { ...NO_FACTS, names }, mode: tree.isOver ? "study" : "play" });
}

async function pack(text: string): Promise<string> {
  const bytes = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const letters = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");
  return btoa(letters).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(packed: string): Promise<unknown> {
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let piece = await reader.read(); !piece.done && text.length <= MOST_BYTES; piece = await reader.read()) text += piece.value;
  return JSON.parse(text);
}

/** A link that shows what the session shows; `null` if that would be too long. */
export async function toLink(session: Session): Promise<string | null> {
  const [plain, whole] = [toPlain(session), toPacked(session)];
  if (whole.length > MOST_BYTES) return null;
  // Without its blocked cells, a game may not even be legal.
  const back = session.mode === "setup" || session.tree.blocked.length > 0 ? null : fromPlain(plain);
  const isPlain = back && using(back.tree, () => toPacked({ ...back, mode: session.mode }) === whole);
  const hash = isPlain ? plain.toString().replaceAll("%2C", ",").replaceAll("%3D", "=") : `v=2&game=${await pack(whole)}`;
  return hash.length > LONGEST_LINK ? null : new URL(`#${hash}`, location.href).href;
}

export function isLink(text: string): boolean {
  return /^(https?:\S*)?#v=\S*$/.test(text);
}

/** Throws, and says why, unless the link holds a whole and legal game. */
export async function fromLink(link: string): Promise<Session> {
  const fields = new URLSearchParams(link.slice(link.indexOf("#") + 1));
  const version = fields.get("v");
  if (version === null) throw new Error("it holds no game");
  if (version === "1") return fromPlain(fields);
  if (version !== "2") throw new Error(`it is of version “${clipped(version, 8)}”, and this page reads 1 and 2`);
  const unpacked = await unpack(fields.get("game") ?? "").catch(() => Promise.reject(new Error(CUT_SHORT)));
  const { tree, ...parts } = checked<Packed>(unpacked, { tree: isObject, facts: isFacts, mode: oneOf(MODES), draft: orNull(isDraft) });
  if (parts.mode === "setup" && !parts.draft) throw new Error("its “draft” is missing");
  return openedSession(GameTree.fromJSON(tree), parts);
}
