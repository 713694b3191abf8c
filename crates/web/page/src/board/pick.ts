/** What picking a cell does. */

import type { App } from "../app.ts";
import { play, toggled, tryMove } from "../game/moves.ts";
import { announce } from "../notices.ts";
import { columnOf } from "./geometry.ts";

/** The cell where a stone would come to rest, if one can be played here. */
export function target({ game }: App, cell: string): string | undefined {
  return game.legalCells.find((move) => (game.hasGravity ? columnOf(move) === columnOf(cell) : move === cell));
}

/** Makes a move in the game, or tries it in Study. */
export function makeMove(app: App, move: string): void {
  app.edit(app.sheet.mode === "play" ? play(app.sheet, [move]) : tryMove(app.sheet, move));
}

/** A move that may be a slip, or that loses by a foul, is made only when it is picked again. */
export function pick(app: App, cell: string, maySlip: boolean): void {
  const { sheet, state, forbidden } = app;
  if (sheet.mode === "setup" && sheet.draft) {
    return app.edit({ ...sheet, draft: toggled(sheet.draft, cell, state.tool) });
  }
  const move = app.isOpen ? target(app, cell) : undefined;
  if (!move) {
    announce(`${cell} cannot be played now.`);
    return app.update({ aim: null });
  }
  const isRisky = maySlip || move in forbidden;
  if (isRisky && state.aim !== move) app.update({ aim: move });
  else makeMove(app, move);
}
