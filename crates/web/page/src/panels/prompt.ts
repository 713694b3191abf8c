/** The buttons that only some moments have. Their row is always there, so that nothing else moves. */

import type { App } from "../app.ts";
import { makeStep } from "../board/pick.ts";
import { button, find, html } from "../dom.ts";
import { stepName } from "../game/names.ts";
import { newSession, treeOf } from "../game/session.ts";
import { backToGame, isOnMainLine, study } from "../game/study.ts";
import { refill } from "../refill.ts";
import { capitalised } from "../words.ts";
import { showCard } from "./modes.ts";
import { startReview } from "./review.ts";

function action(text: string, onClick: () => void, isPrimary = false): HTMLElement {
  return button({ class: isPrimary ? "primary" : "", "data-once": true }, onClick, text);
}

function playAgain(app: App): void {
  app.begin(newSession(treeOf(app.tree, []), { engine: app.session.engine }));
}

function review(app: App): void {
  study(app, app.tree.mainLine);
  if (app.session.review?.line.join() === app.path.join()) showCard(app, "review");
  else startReview(app);
}

function choice(app: App, step: string): HTMLElement {
  const name = capitalised(stepName(step, app.sides));
  const isCount = /^\d+$/.test(step);
  const element = action(isCount ? step : name, () => makeStep(app, step), step === "black" || step === "white");
  if (isCount) element.ariaLabel = name;
  return element;
}

function actions(app: App): HTMLElement[] {
  const { session, game, state: { aim, failure } } = app;
  if (app.isEnginesTurn) return failure === null ? [] : [action("Try again", () => app.update({ failure: null }), true)];
  if (aim) return [action(`${game.offersToMake > 0 ? "Offer" : "Play"} ${aim}`, () => makeStep(app, aim), true), action("Cancel", () => app.update({ aim: null }))];
  if (session.mode === "play" && app.isOver) return [action("Play again", () => playAgain(app), true), action("Review the game", () => review(app))];
  if (game.choices.length > 0) return game.choices.map((step) => choice(app, step));
  return session.mode === "study" && !isOnMainLine(app) ? [action("Back to the game", () => backToGame(app))] : [];
}

function tip({ session: { mode, isFixed }, tree, path }: App): string {
  if (mode === "study") return path.length + tree.children.length === 0 ? "Play on the board to enter moves." : "Other moves are kept as variations.";
  if (isFixed) return "A move here starts a new game from this one.";
  return "Your game is kept as you play.";
}

export function mountPrompt(app: App): void {
  const prompt = find("#prompt");
  app.watch(() => {
    const buttons = app.session.mode === "setup" ? [] : actions(app);
    refill(prompt, buttons.length > 0 ? buttons : [html("p", { class: "note" }, tip(app))]);
  });
}
