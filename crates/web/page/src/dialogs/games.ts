/** The games that this browser keeps. */

import type { App } from "../app.ts";
import { stoneIcon } from "../board/stones.ts";
import { button, find, html, titled } from "../dom.ts";
import { opponentOf, summarise } from "../game/names.ts";
import { using } from "../game/session.ts";
import { warn } from "../notices.ts";
import { download } from "../storage/download.ts";
import { load } from "../storage/open.ts";
import type { Entry } from "../storage/store.ts";
import { decode } from "../storage/stored.ts";
import { cause } from "../words.ts";
import { mountDialog } from "./dialog.ts";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function opener(entry: Entry, isCurrent: boolean, resume: () => void): HTMLButtonElement {
  try {
    const session = decode(entry.text);
    const { title, note, style } = using(session.tree, summarise);
    const text = titled(`${title}, ${opponentOf(session)}`, `${note} · ${isCurrent ? "open now" : WHEN.format(entry.time)}`);
    return button({ class: "pick", "aria-current": isCurrent }, resume, stoneIcon(style, "first"), text);
  } catch (error) {
    const rescue = (): void => download(`${entry.key}.json`, new Blob([entry.text]));
    return button({ class: "pick" }, rescue, titled("A game that cannot be opened", `Because ${cause(error)}. Pick it to download what is stored.`));
  }
}

export function mountGames(app: App): void {
  const { store } = app;
  /** They keep their rows, and can be put back, for as long as the page is open. */
  const deleted = new Map<string, Entry>();

  const resume = (entry: Entry): void => {
    dialog.close();
    if (entry.key === store.key) return;
    load(entry).then((session) => app.resume(session, entry.key)).catch((error: unknown) => warn(`This game cannot be opened: ${cause(error)}.`));
  };
  const row = (entry: Entry): HTMLElement => {
    const isCurrent = entry.key === store.key;
    const pick = opener(entry, isCurrent, () => resume(entry));
    const show = (): void => {
      pick.disabled = deleted.has(entry.key);
      toggle.textContent = pick.disabled ? "Undo" : "Delete";
    };
    const toggle = button({ class: "small" }, () => {
      if (deleted.delete(entry.key)) store.putBack(entry);
      else {
        deleted.set(entry.key, entry);
        store.remove(entry.key);
      }
      show();
    });
    show();
    return html("li", {}, pick, isCurrent ? "" : toggle);
  };
  const dialog = mountDialog("games", () => {
    app.flush();
    const entries = [...store.list(), ...deleted.values()].sort((one, other) => other.time - one.time);
    find("#games").replaceChildren(...entries.map(row));
  });
}
