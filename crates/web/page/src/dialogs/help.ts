/** The key to the marks on the board. */

import { blockedMark, forbiddenMark, hintMark, lastMark, nextMark, offerMark, threatMark, valueMark } from "../board/marks.ts";
import { stone } from "../board/stones.ts";
import { find, html, svg } from "../dom.ts";
import { mountDialog } from "./dialog.ts";

function legend(): [string, ...SVGElement[]][] {
  const candidate = { move: "", line: [], plies: 5, expected: 1, isProved: true };
  return [
    ["The last move", stone("wood", "first"), lastMark("wood", false)],
    ["In Study, a move that follows. With variations, A is the main one", nextMark("first", "A")],
    ["In renju’s openings, an offer for the fifth stone", offerMark(1)],
    ["An obstacle: nobody can play here, and no line passes through", blockedMark()],
    ["Forbidden: a stone here loses the game", forbiddenMark()],
    ["A hint, or the review’s better move", hintMark()],
    ["The first side would win here at once", threatMark("first")],
    ["The second side would win here at once", threatMark("second")],
    ["An estimate: the mover’s expected score, in percent. The best move has a thick rim", valueMark({ ...candidate, expected: 0.62, isProved: false }, true)],
    ["A proof: a Win, Draw or Loss for the mover, in so many stones of both sides", valueMark(candidate, false)],
  ];
}

export function mountHelp(): void {
  mountDialog("help", () => {
    find("#legend").replaceChildren(...legend().flatMap(([meaning, ...marks]) => [
      html("dt", {}, svg("svg", { viewBox: "-58 -58 116 116", "aria-hidden": true }, ...marks)),
      html("dd", {}, meaning),
    ]));
  });
}
