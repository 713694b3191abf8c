/** Opening links, files and pasted text. */

import type { ReadOptions } from "kinarow";
import { GameTree } from "kinarow/judge";
import type { App } from "../app.ts";
import { button, enable, field, find, html, titled, wire } from "../dom.ts";
import { PRESETS, titleOf } from "../game/names.ts";
import { openedSession } from "../game/session.ts";
import { MAX_FILE_MIB, MAX_SIDE } from "../limits.ts";
import { isLink } from "../storage/link.ts";
import { open, openLink } from "../storage/open.ts";
import { clipped, counted } from "../words.ts";
import type { Entry, Listing } from "../workers/listing.ts";
import { askFileWorker, fileRunner } from "../workers/runner.ts";
import { mountDialog } from "./dialog.ts";

/** A text box with more than this would make the page slow. */
const LONGEST_SHOWN = 20_000;
const PAGE_LENGTH = 100;

class Opener {
  private readonly app: App;
  private readonly runner = fileRunner();
  private readonly form = find("#open-form", HTMLFormElement);
  private readonly text = find("#open-form textarea", HTMLTextAreaElement);
  private readonly query = find("#picker input", HTMLInputElement);
  private readonly dialog = mountDialog("open", () => this.prepare());
  private readonly earlier = wire("#earlier-games", () => this.read("list", this.from - PAGE_LENGTH));
  private readonly later = wire("#later-games", () => this.read("list", this.from + PAGE_LENGTH));
  private file: Blob | null = null;
  /** The first match that is listed. */
  private from = 0;

  constructor(app: App) {
    this.app = app;
    const chooser = find("#file", HTMLInputElement);
    chooser.addEventListener("change", () => {
      this.take(chooser.files?.[0] ?? "");
      chooser.value = "";
    });
    this.text.addEventListener("input", () => this.setFile(null));
    for (const part of [this.query, find("#open-options")]) part.addEventListener("input", () => this.read("list"));
    this.dialog.addEventListener("close", () => !this.dialog.open && this.runner.cancel());
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.read("open");
    });
    this.setFile(null);
  }

  /** Opens a file or some text. The dialog stays if there is a game to pick, or something to mend. */
  take(input: File | string): void {
    if (input === "") return;
    if (typeof input === "string" && input.length > LONGEST_SHOWN) return this.take(new File([input], "Pasted text"));
    this.text.value = typeof input === "string" ? input : "";
    this.setFile(typeof input === "string" ? null : input);
    if (!this.dialog.open) {
      this.prepare();
      this.dialog.showModal();
    }
    this.read("open");
  }

  private prepare(): void {
    find("#open-error").textContent = "";
    const formats = find("#open-form [name=format]", HTMLSelectElement);
    const add = (names: string[]): void => formats.append(...names.slice(formats.length - 1).map((name) => new Option(name)));
    // If the readers cannot be had, the first file will say so.
    if (formats.length === 1) askFileWorker("formats", undefined).then(add, () => null);
  }

  private setFile(file: File | null): void {
    this.runner.cancel();
    this.file = file;
    this.query.value = "";
    find("#file-name").textContent = file ? clipped(file.name) : "Choose a file, or drop it here";
    find("#picker").hidden = true;
    this.say("");
  }

  private say(problem: string, news = ""): void {
    find("#open-error").textContent = problem;
    find("#open-count").textContent = news;
  }

  private options(): ReadOptions {
    const given = (name: string): string | undefined => field(this.form, name) || undefined;
    const columnsFrom = given("columnsFrom") && Number(given("columnsFrom"));
    // The package checks the values.
    return { rules: given("rules"), format: given("format"), first: given("first"), columnsFrom, skipI: Boolean(given("skipI")) } as ReadOptions;
  }

  /** With `open`, a file's only game is opened at once. With `list`, it is shown, since an option may be half typed. */
  private read(purpose: "open" | "list", from = 0): void {
    const [file, link] = [this.file ?? new Blob([this.text.value]), this.text.value.trim()];
    if (!this.file && (link === "" || isLink(link))) {
      if (purpose === "list") return;
      if (link === "") return this.say("Choose a file, or paste a game.");
      this.dialog.close();
      return void openLink(this.app, link);
    }
    if (file.size > MAX_FILE_MIB * 2 ** 20) return this.say(`This file is too large: the page opens up to ${MAX_FILE_MIB} MiB.`);
    this.say("", "Reading…");
    // What is listed was read under other options.
    find("#entries").inert = true;
    this.runner.run({
      name: "list",
      // The board's rules spell out their size, so a picture of another game is refused and not misread.
      input: { file, options: this.options(), lastResort: this.app.game.rules, query: this.query.value.trim(), from, to: from + PAGE_LENGTH },
      onDone: (listing) => {
        this.from = from;
        this.show(listing, purpose);
      },
      onError: (reason) => {
        find("#picker").hidden = true;
        this.say(`This cannot be opened: ${reason}.`);
      },
    });
  }

  private show({ entries, matches, total, lacksRules, hasRemedy }: Listing, purpose: "open" | "list"): void {
    const [only] = total === 1 ? entries : [];
    if (only?.game && purpose === "open") return this.choose(only);
    const isGuessed = lacksRules && !field(this.form, "rules");
    const taken = isGuessed ? ` No rules are stated, so ${titleOf(this.app.game)} was tried; name others under Rules.` : "";
    if (isGuessed || hasRemedy) find("#open-options", HTMLDetailsElement).open = true;
    find("#picker").hidden = only?.game === null;
    if (only?.game === null) return this.say(`This cannot be opened: ${only.note}.${taken}`);
    this.say("", `${counted(total, "game")}${matches < total ? `, ${matches.toLocaleString("en")} found` : ""}.${taken}`);
    find("#pages").hidden = matches <= PAGE_LENGTH;
    find("#page-range").textContent = `${(this.from + 1).toLocaleString("en")} to ${(this.from + entries.length).toLocaleString("en")}`;
    enable(this.earlier, this.from > 0);
    enable(this.later, this.from + entries.length < matches);
    const list = find("#entries");
    list.replaceChildren(...entries.map((entry) => {
      const pick = button({ class: "pick" }, () => this.choose(entry), html("span", { class: "badge" }, String(entry.number)), titled(entry.title, entry.note));
      pick.disabled = !entry.game;
      return html("li", {}, pick);
    }));
    [list.inert, list.scrollTop] = [false, 0];
    if (purpose === "open") find("#picker").scrollIntoView({ block: "nearest" });
  }

  private choose({ game, warnings }: Entry): void {
    if (!game) return;
    this.dialog.close();
    this.say("");
    const tree = GameTree.fromJSON(game.tree);
    // A library has no game of its own to end at.
    if (tree.children.length < 2) tree.goToLast();
    open(this.app, openedSession(tree, { facts: game.facts, record: game.record, mode: "study" }), warnings);
  }
}

export function mountOpen(app: App): void {
  find("#open-limits").textContent = `SGF, RenLib, psq, PlayOK, RenjuNet, CSV and more. Up to ${MAX_FILE_MIB} MiB, and boards up to ${MAX_SIDE}×${MAX_SIDE}.`;
  find("#rule-names").append(...PRESETS.map(({ rules }) => new Option(rules)));
  const opener = new Opener(app);
  const contentOf = (data: DataTransfer | null): File | string => data?.files[0] ?? data?.getData("text/plain") ?? "";
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    opener.take(contentOf(event.dataTransfer));
  });
  addEventListener("paste", (event) => {
    if (event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    opener.take(contentOf(event.clipboardData));
  });
}
