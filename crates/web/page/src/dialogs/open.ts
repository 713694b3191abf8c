/** Opening links, files and pasted text. The game in hand always stays on the shelf. */

import { type ReadOptions, formats } from "kinarow";
import type { App } from "../app.ts";
import { button, field, find, html, titled } from "../dom.ts";
import { PRESETS, ofRules, titleOf } from "../game/names.ts";
import type { Sheet } from "../game/sheet.ts";
import { fromLink, isLink, toLink } from "../keep/link.ts";
import { MAX_FILE_MIB, MAX_SIDE } from "../limits.ts";
import { tell, warn } from "../notices.ts";
import type { Lane } from "../search/lane.ts";
import type { Entry, Listing } from "../search/listing.ts";
import { capitalised, cause, clipped, counted } from "../words.ts";
import { mountDialog } from "./dialog.ts";

const MOST_WARNINGS = 3;
/** A text box with more than this would make the page slow. */
const LONGEST_SHOWN = 20_000;

function open(app: App, sheet: Sheet, warnings: string[]): void {
  const sentences = warnings.slice(0, MOST_WARNINGS).map((warning) => `${capitalised(warning)}.`);
  if (app.begin(sheet)) sentences.push("The game you had open is in My games.");
  if (sentences.length > 0) tell(sentences.join(" "));
}

export function openLink(app: App, link: string): void {
  try {
    const sheet = fromLink(link);
    if (toLink(sheet) !== toLink(app.sheet)) open(app, sheet, []);
  } catch (error) {
    warn(`This link cannot be opened: ${cause(error)}.`);
  }
  app.shelf.noteInTab();
}

class Opener {
  private readonly app: App;
  private readonly lane: Lane;
  private readonly form = find("#open-form", HTMLFormElement);
  private readonly text = find("#open-form textarea", HTMLTextAreaElement);
  private readonly query = find("#picker input", HTMLInputElement);
  private readonly dialog = mountDialog("open", () => this.say(""));
  private file: Blob | null = null;

  constructor(app: App, lane: Lane) {
    [this.app, this.lane] = [app, lane];
    const chooser = find("#file", HTMLInputElement);
    chooser.addEventListener("change", () => {
      this.take(chooser.files?.[0] ?? "");
      chooser.value = "";
    });
    this.text.addEventListener("input", () => this.setFile(null));
    this.query.addEventListener("input", () => this.read());
    this.dialog.addEventListener("close", () => lane.cancel());
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.read();
    });
    this.setFile(null);
  }

  /** Opens a file or some text. The dialog stays if there is a game to pick, or something to mend. */
  take(input: File | string): void {
    if (input === "") return;
    if (typeof input === "string" && input.length > LONGEST_SHOWN) return this.take(new File([input], "Pasted text"));
    this.text.value = typeof input === "string" ? input : "";
    this.setFile(typeof input === "string" ? null : input);
    if (!this.dialog.open) this.dialog.showModal();
    this.read();
  }

  private setFile(file: File | null): void {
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

  /** `assumed` are the rules to take, for a file that has turned out to state none. */
  private read(assumed?: string): void {
    const file = this.file ?? new Blob([this.text.value]);
    if (!this.file && isLink(this.text.value.trim())) {
      this.dialog.close();
      return openLink(this.app, this.text.value.trim());
    }
    if (!this.file && file.size === 0) return this.say("Choose a file, or paste a game.");
    if (file.size > MAX_FILE_MIB * 2 ** 20) return this.say(`This file is too large: the page opens up to ${MAX_FILE_MIB} MiB.`);
    this.say("", "Reading…");
    const options = this.options();
    this.lane.run({
      name: "list",
      input: { file, options: { ...options, rules: options.rules ?? assumed }, query: this.query.value.trim() },
      onDone: (listing) => {
        const lacksRules = !assumed && !options.rules && listing.entries.every(({ remedy }) => remedy === "rules");
        // These spell out their size, so a picture of another game is refused and not misread.
        if (lacksRules && listing.matches > 0) this.read(this.app.game.rules);
        else this.show(listing, assumed);
      },
      onError: (reason) => this.say(`This cannot be opened: ${reason}.`),
    });
  }

  private show({ entries, matches, total }: Listing, assumed?: string): void {
    const [only] = total === 1 ? entries : [];
    find("#picker").hidden = total === 1;
    if (only?.sheet) return this.choose(only, assumed);
    const taken = assumed ? ` No rules are stated, so ${ofRules(assumed, titleOf)} was tried; name others under Rules.` : "";
    if (assumed ?? entries.some(({ remedy }) => remedy)) find("#open-options", HTMLDetailsElement).open = true;
    if (only) return this.say(`This cannot be opened: ${only.note}.${taken}`);
    const cut = matches > entries.length ? `; the first ${entries.length} are listed` : "";
    this.say("", `${counted(total, "game")}${matches < total ? `, ${matches} found` : ""}${cut}. Pick one.${taken}`);
    find("#entries").replaceChildren(...entries.map((entry) => {
      const pick = button({ class: "pick" }, () => this.choose(entry, assumed), html("span", { class: "badge" }, String(entry.number)), titled(entry.title, entry.note));
      pick.disabled = !entry.sheet;
      return html("li", {}, pick);
    }));
    find("#open-count").scrollIntoView({ block: "start" });
  }

  private choose({ sheet, warnings }: Entry, assumed?: string): void {
    if (!sheet) return;
    this.dialog.close();
    open(this.app, sheet, assumed ? [`no rules are stated; taken as ${ofRules(sheet.rules, titleOf)}`, ...warnings] : warnings);
  }
}

export function mountOpen(app: App, lane: Lane): void {
  find("#open-limits").textContent = `SGF, psq, PlayOK, RenjuNet, CSV and more. Up to ${MAX_FILE_MIB} MiB, and boards up to ${MAX_SIDE}×${MAX_SIDE}.`;
  find("#open-form [name=format]").append(...formats().map((format) => new Option(format)));
  find("#rule-names").append(...PRESETS.map(({ rules }) => new Option(rules)));
  const opener = new Opener(app, lane);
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
