/** Links, and files to download. */

import type { WritableFormat } from "kinarow";
import type { App } from "../app.ts";
import { button, enable, find, html, titled, wire } from "../dom.ts";
import { treeOfDraft } from "../game/draft.ts";
import { type Facts, NO_FACTS, type Session, isMove, newSession, treeOf } from "../game/session.ts";
import { shownLine } from "../game/study.ts";
import { draftProblem } from "../panels/setup.ts";
import { download, toPng } from "../storage/download.ts";
import { toLink } from "../storage/link.ts";
import { cause } from "../words.ts";
import { askFileWorker } from "../workers/runner.ts";
import { mountDialog } from "./dialog.ts";

interface Kind {
  extension: string;
  format: WritableFormat | "svg";
  title: string;
  note: string;
}

const KINDS: Kind[] = [
  { extension: "sgf", format: "sgf", title: "SGF file", note: "The game with its rules, names, result, comments and variations" },
  { extension: "moves", format: "moves", title: "Move list", note: "The moves of the line that is shown, as text" },
  { extension: "png", format: "svg", title: "Picture (PNG)", note: "The position on the board, with numbered stones" },
  { extension: "svg", format: "svg", title: "Drawing (SVG)", note: "The same, at any size" },
];

/** A copy of what is on the board: the game, or in Set up only the draft. The caller frees its tree. */
function shown(app: App): Session {
  const { session, tree } = app;
  if (session.mode !== "setup" || !session.draft) return { ...session, tree: tree.copy() };
  if (draftProblem(app) === null) return newSession(treeOfDraft(tree.rules, session.draft), { mode: "study" });
  return newSession(treeOf(tree, [], { start: null, blocked: [], opening: null }), { mode: "setup", draft: session.draft });
}

function lineOf(app: App): string[] {
  return { play: app.path, study: shownLine(app), setup: [] }[app.session.mode];
}

function withEnginesName({ tree, facts, engine }: Session): Facts {
  const colour = engine && facts.names.first === null && facts.names.second === null ? tree.colour(engine.seat) : null;
  return colour ? { ...facts, names: { ...NO_FACTS.names, [colour]: "kinarow" } } : facts;
}

function say(text: string): void {
  find("#save-note").textContent = text;
}

async function save(app: App, { extension, format }: Kind): Promise<void> {
  const session = shown(app);
  const { tree, record } = session;
  // Only SGF holds variations, so for the others the line that is shown becomes the game.
  if (format === "moves") tree.goTo(lineOf(app));
  if (format === "sgf") tree.goToLast();
  else tree.endHere();
  const input = { tree: tree.toJSON(), record, facts: withEnginesName(session), format };
  tree.free();
  say("Saving…");
  const { text, losses } = await askFileWorker("write", input);
  const name = `kinarow-${new Date().toISOString().slice(0, 10)}.${extension}`;
  download(name, extension === "png" ? await toPng(text) : new Blob([text]));
  say(`Saved as ${name}${losses.length > 0 ? `, without ${losses.join(" or ")}` : ""}.`);
}

async function copy(input: HTMLInputElement): Promise<void> {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    say("Copied.");
  } catch {
    say("The browser does not let the page copy. The text is selected, for you to copy.");
  }
}

export function mountSave(app: App): void {
  const [link, moves] = [find("#link", HTMLInputElement), find("#move-list", HTMLInputElement)];
  const copyLink = wire("#copy-link", () => void copy(link));
  const copyMoves = wire("#copy-moves", () => void copy(moves));
  const files = KINDS.map((kind) => {
    const onClick = (): void => void save(app, kind).catch((error: unknown) => say(`This cannot be saved: ${cause(error)}.`));
    return button({ class: "pick", "data-once": true }, onClick, html("span", { class: "badge" }, `.${kind.extension}`), titled(kind.title, kind.note));
  });
  find("#downloads").append(...files.map((file) => html("li", {}, file)));
  mountDialog("save", async () => {
    const session = shown(app);
    const isDraft = session.mode === "setup";
    moves.value = lineOf(app).filter(isMove).join(" ");
    enable(copyMoves, moves.value !== "");
    for (const file of files) enable(file, !isDraft);
    say(isDraft ? "This is not a valid position yet, so no file can hold it. The link opens it in Set up." : "");
    link.value = (await toLink(session)) ?? "";
    enable(copyLink, link.value !== "");
    session.tree.free();
  });
}
