/** What moves do, in the package's words, such as "blocks a four". A quiet move has none. */

import type { Game } from "kinarow/judge";
import type { App } from "../app.ts";
import { at, isMove, using } from "./session.ts";

/** What the last of some moves would do, after the others. */
export function explainLast(game: Game, moves: string[]): string {
  const last = moves.at(-1);
  if (last === undefined || game.isInOpening) return "";
  return using(game.copy(), (copy) => {
    for (const move of moves.slice(0, -1)) copy.play(move);
    return copy.explain(last).text;
  });
}

/** What the move that led to the cursor did. */
export function explainStep({ tree, path }: App): string {
  const step = path.at(-1) ?? "";
  return isMove(step) ? at(tree, path.slice(0, -1), () => using(tree.toGame(), (game) => game.explain(step).text)) : "";
}

/** The end of a sentence that names a move. */
export function which(explanation: string | undefined): string {
  return explanation ? `, which ${explanation}` : "";
}
