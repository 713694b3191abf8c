/** What every search is given: a game, and for Connect Four its opening book. */

import type { Game } from "kinarow/judge";
import { presetOf } from "../game/names.ts";
import { warn } from "../notices.ts";
import type { Question } from "../workers/analysis.ts";
import { loadBook } from "../workers/runner.ts";

let hasWarned = false;

function doWithout(): undefined {
  if (!hasWarned) warn("Connect Four’s opening book could not be downloaded. Until it is, the engine may err in the first moves.");
  hasWarned = true;
}

/** The game may be freed as soon as this returns. */
export async function questionOn<More>(game: Game, more: More): Promise<Question & More> {
  const [stored, hasBook] = [game.toJSON(), presetOf(game)?.rules === "connect4" && game.blocked.length === 0];
  return { ...more, game: stored, book: hasBook ? await loadBook().catch(doWithout) : undefined };
}
