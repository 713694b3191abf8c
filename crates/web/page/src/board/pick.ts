/** What picking a cell does. */

import type { App } from "../app.ts";
import { tapped } from "../game/draft.ts";
import { play } from "../game/play.ts";
import { using } from "../game/session.ts";
import { tryStep } from "../game/study.ts";
import { announce, tell } from "../notices.ts";
import { capitalised, cause } from "../words.ts";
import { columnOf } from "./geometry.ts";

/** The cell where a stone would come to rest, if one can be played here. */
export function target({ game }: App, cell: string): string | undefined {
  const { hasGravity } = game;
  return game.legalCells.find((move) => (hasGravity ? columnOf(move) === columnOf(cell) : move === cell));
}

/** Makes a step in the game, or tries it in Study. */
export function makeStep(app: App, step: string): void {
  if (app.session.mode === "play") play(app, [step]);
  else tryStep(app, step);
}

/** As `makeStep`, but a move that loses by a foul is only asked about. */
export function requestStep(app: App, step: string): void {
  if (step in app.position.forbidden) app.update({ aim: null, foul: step });
  else makeStep(app, step);
}

/** An opening refuses cells that look free, so it says why. */
function refuse(app: App, cell: string): void {
  app.update({ aim: null });
  if (!app.isOpen || !app.game.isInOpening) return announce(`${cell} cannot be played now.`);
  try {
    using(app.game.copy(), (game) => game.play(cell));
  } catch (error) {
    tell(`${capitalised(cause(error).replace(/(\d)x(\d)/, "$1×$2"))}.`);
  }
}

/** A move that may be a slip is made only when it is picked again. */
export function pick(app: App, cell: string, maySlip: boolean): void {
  const { session: { mode, draft }, state, game } = app;
  if (mode === "setup" && draft) return app.edit((session) => (session.draft = tapped(draft, game, cell, state.tool)));
  const move = app.isOpen ? target(app, cell) : undefined;
  if (!move) refuse(app, cell);
  else if (maySlip && state.aim !== move && !(move in app.position.forbidden)) app.update({ aim: move });
  else requestStep(app, move);
}
