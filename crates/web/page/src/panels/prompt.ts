/** The buttons that only some moments have, right beside the board. */

import type { Choice } from "kinarow";
import type { App } from "../app.ts";
import { makeMove } from "../board/pick.ts";
import { button, find, refill } from "../dom.ts";
import { studyGameAt } from "../game/moves.ts";
import { isTrying, movesOf, newSheet, sharedLength } from "../game/sheet.ts";

function action(text: string, onClick: () => void, isPrimary = false): HTMLElement {
  return button(isPrimary ? { class: "primary" } : {}, onClick, text);
}

function playAgain(app: App): void {
  const { rules, start, opening, engine } = app.sheet;
  app.begin(newSheet({ rules, start, opening, engine }));
}

function review(app: App): void {
  const { sheet } = app;
  app.update({ sheet: studyGameAt(sheet, movesOf(sheet).length), reviewed: sheet.review ? null : 0 });
  find("#review-card").scrollIntoView({ block: "nearest" });
}

function backToGame(app: App): void {
  const { sheet } = app;
  app.edit(studyGameAt(sheet, sharedLength(sheet.study.steps, movesOf(sheet))));
}

function actions(app: App): HTMLElement[] {
  const { sheet, game, sides, state: { aim } } = app;
  if (sheet.mode === "setup" || app.isEnginesTurn) return [];
  if (aim) {
    const isFoul = aim in app.forbidden;
    const confirm = action(isFoul ? `Play ${aim} and lose` : `Play ${aim}`, () => makeMove(app, aim), !isFoul);
    return [confirm, action("Cancel", () => app.update({ aim: null }), isFoul)];
  }
  if (sheet.mode === "study") return isTrying(sheet) ? [action("Back to the game", () => backToGame(app), true)] : [];
  if (app.isOver) return [action("Play again", () => playAgain(app), true), action("Review the game", () => review(app))];
  const labels: Record<Choice, string> = { black: `Take ${sides.first}`, white: `Take ${sides.second}`, place: "Place two more" };
  return game.choices.map((choice) => action(labels[choice], () => makeMove(app, choice), choice !== "place"));
}

export function mountPrompt(app: App): void {
  const prompt = find("#prompt");
  app.watch(() => refill(prompt, actions(app)));
}
