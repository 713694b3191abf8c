/** Links, and files to download. */

import type { GameRecord, Written } from "kinarow";
import type { App } from "../app.ts";
import { button, find, html, titled, wire } from "../dom.ts";
import { toRecord } from "../game/record.ts";
import { type Sheet, isTrying, played, wholeLine, withoutChoices } from "../game/sheet.ts";
import { download, toPng } from "../keep/download.ts";
import { toLink } from "../keep/link.ts";
import { cause } from "../words.ts";
import { mountDialog } from "./dialog.ts";

interface Kind {
  extension: string;
  title: string;
  note: string;
  write: (record: GameRecord) => Written;
  /** Whether it shows the position on the board, rather than the game. */
  isPicture?: true;
}

const draw = (record: GameRecord): Written => ({ text: record.toSvg(), losses: [] });

const KINDS: Kind[] = [
  { extension: "sgf", title: "SGF file", note: "The game with its rules, names, comments and variations", write: (record) => record.write("sgf") },
  { extension: "moves", title: "Move list", note: "The moves as one line of text", write: (record) => record.write("moves") },
  { extension: "png", title: "Picture (PNG)", note: "The position on the board, with numbered stones", write: draw, isPicture: true },
  { extension: "svg", title: "Drawing (SVG)", note: "The same, at any size", write: draw, isPicture: true },
];

/** The sheet whose game ends at the position on the board. */
function asShown(sheet: Sheet): Sheet {
  if (sheet.mode === "setup") return { ...sheet, opening: null, source: null, start: sheet.draft, game: wholeLine([]) };
  return sheet.mode === "study" ? { ...sheet, opening: null, game: wholeLine(played(sheet.study)) } : sheet;
}

/** Study shows the whole game, with any moves that were taken back. */
function whole(sheet: Sheet): Sheet {
  if (sheet.mode === "study") return { ...sheet, game: wholeLine(sheet.game.steps) };
  return asShown(sheet);
}

function say(text: string): void {
  find("#save-note").textContent = text;
}

async function save(sheet: Sheet, { extension, write, isPicture }: Kind): Promise<void> {
  const variation = sheet.mode === "study" && isTrying(sheet) && extension === "sgf" ? sheet.study.steps : null;
  const record = toRecord(isPicture ? asShown(sheet) : whole(sheet), variation);
  try {
    const { text, losses } = write(record);
    const name = `kinarow-${new Date().toISOString().slice(0, 10)}.${extension}`;
    download(name, extension === "png" ? await toPng(text) : new Blob([text]));
    say(`Saved as ${name}${losses.length > 0 ? `, without ${losses.join(" or ")}` : ""}.`);
  } finally {
    record.free();
  }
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
  wire("#copy-link", () => void copy(link));
  wire("#copy-moves", () => void copy(moves));
  find("#downloads").append(...KINDS.map((kind) => {
    const onClick = (): void => void save(app.sheet, kind).catch((error: unknown) => say(`This cannot be saved: ${cause(error)}.`));
    return html("li", {}, button({ class: "pick" }, onClick, html("span", { class: "badge" }, `.${kind.extension}`), titled(kind.title, kind.note)));
  }));
  mountDialog("save", () => {
    const sheet = whole(app.sheet);
    link.value = toLink(sheet);
    moves.value = played(withoutChoices(sheet.game)).join(" ");
    say("");
  });
}
