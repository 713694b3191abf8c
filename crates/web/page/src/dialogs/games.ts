/** The games that this browser keeps. */

import type { App } from "../app.ts";
import { stoneIcon } from "../board/stones.ts";
import { button, find, html, titled } from "../dom.ts";
import { lookOf, opponentOf, standing, titleOf } from "../game/names.ts";
import { gamePosition, inspect } from "../game/sheet.ts";
import { download } from "../keep/download.ts";
import type { Kept } from "../keep/shelf.ts";
import { decode, savedAt } from "../keep/stored.ts";
import { cause, counted } from "../words.ts";
import { mountDialog } from "./dialog.ts";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function opener(kept: Kept, isCurrent: boolean, resume: () => void): HTMLElement {
  try {
    const sheet = decode(kept.text);
    return inspect(gamePosition(sheet), (game) => {
      const note = [standing(game), counted(game.moves.length, "move"), isCurrent ? "open now" : WHEN.format(savedAt(kept.text))];
      const text = titled(`${titleOf(game)}, ${opponentOf(sheet)}`, note.join(" · "));
      return button({ class: "pick", "aria-current": isCurrent }, resume, stoneIcon(lookOf(game), "first"), text);
    });
  } catch (error) {
    const rescue = (): void => download(`${kept.key}.json`, new Blob([kept.text]));
    return button({ class: "pick" }, rescue, titled("A game that cannot be opened", `Because ${cause(error)}. Pick it to download what is stored.`));
  }
}

/** It asks once more. */
function remover(remove: () => void): HTMLElement {
  const element = button({ class: "small" }, () => {
    if (element.classList.contains("error")) return remove();
    element.classList.add("error");
    element.textContent = "Really delete";
  }, "Delete");
  return element;
}

export function mountGames(app: App): void {
  const row = (kept: Kept): HTMLElement => {
    const isCurrent = kept.key === app.shelf.key;
    const resume = (): void => {
      dialog.close();
      app.resume(kept);
    };
    const remove = (): void => {
      app.shelf.remove(kept.key);
      item.remove();
      find("#games-dialog .close").focus();
    };
    const item = html("li", {}, opener(kept, isCurrent, resume), isCurrent ? "" : remover(remove));
    return item;
  };
  const dialog = mountDialog("games", () => find("#games").replaceChildren(...app.shelf.list().map(row)));
}
