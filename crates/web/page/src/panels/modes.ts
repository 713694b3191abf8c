/** The three modes, and the cards that each shows. */

import type { App, State } from "../app.ts";
import { find, wire } from "../dom.ts";
import { draftOf } from "../game/draft.ts";
import { MODES, type Mode } from "../game/session.ts";

const CARDS = ["moves", "analysis", "review"] as const satisfies State["card"][];

function switchTo(app: App, mode: Mode): void {
  if (mode === app.session.mode) return;
  // A draft that is still the board's position is dropped, so that the next one starts from the board as it is then.
  const board = draftOf(app.game);
  const isUntouched = app.session.mode === "setup" && JSON.stringify(app.session.draft) === JSON.stringify(board);
  const draft = mode === "setup" ? (app.session.draft ?? board) : isUntouched ? null : app.session.draft;
  app[draft === app.session.draft ? "look" : "edit"]((session) => {
    [session.mode, session.draft] = [mode, draft];
    if (mode === "play") session.tree.goToLast();
  });
}

/** Shows a card that is about to fill. On a phone, the page scrolls until it is in sight below the board. */
export function showCard(app: App, card: State["card"]): void {
  app.update({ card });
  find(`#${card}-card`).scrollIntoView({ block: "nearest" });
}

export function mountModes(app: App): void {
  const modes = MODES.map((mode) => [mode, wire(`[data-mode=${mode}]`, () => switchTo(app, mode))] as const);
  const tabs = CARDS.map((card) => [card, wire(`#${card}-tab`, () => app.update({ card }))] as const);
  // A tall window has room for the moves above the other cards.
  const roomy = matchMedia("(min-width: 62.5em) and (min-height: 40em)");
  roomy.addEventListener("change", () => app.update({}));
  app.watch(() => {
    const { mode } = app.session;
    const shown = roomy.matches && app.state.card === "moves" ? "analysis" : app.state.card;
    for (const [each, button] of modes) button.ariaPressed = String(each === mode);
    for (const part of document.querySelectorAll<HTMLElement>("[data-in]")) part.hidden = !part.dataset.in?.includes(mode);
    for (const [card, tab] of tabs) {
      const isFixed = card === "moves" && roomy.matches;
      [tab.hidden, tab.ariaSelected] = [isFixed, String(card === shown)];
      find(`#${card}-card`).hidden = mode === "study" ? card !== shown && !isFixed : card !== "moves" || mode === "setup";
    }
    find("main").className = mode;
    find("#side").classList.toggle("roomy", roomy.matches);
  });
}
