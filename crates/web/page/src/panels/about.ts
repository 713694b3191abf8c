/** The game's rules, and what its file said about it. */

import type { App } from "../app.ts";
import { enable, find, html, wire } from "../dom.ts";
import { describeRules, titleOf } from "../game/names.ts";
import { branchOff, otherSeat } from "../game/play.ts";
import { PLAYERS, at } from "../game/session.ts";
import { refill } from "../refill.ts";
import { clipped } from "../words.ts";

const COMMENT_LENGTH = 2000;

function facts({ session: { facts: { names, event, date, comment } }, tree, game, sides }: App): HTMLElement[] {
  const fact = (title: string, text: string | null, length?: number): HTMLElement[] =>
    text ? [html("p", {}, html("b", {}, `${title}: `), html("bdi", {}, clipped(text, length)))] : [];
  const result = at(tree, tree.mainLine, () => (tree.isOver || tree.ending ? tree.brief([sides.first, sides.second]) : null));
  return [
    ...PLAYERS.flatMap((player) => fact(sides[player], names[player])),
    ...fact("Event", event),
    ...fact("Date", date),
    ...fact("Opening", game.rules.startsWith("renju") || (game.opening ?? "swap2") !== "swap2" ? game.standardOpening : null),
    ...fact("Result", result),
    ...fact("Comment", comment, COMMENT_LENGTH),
  ];
}

export function mountAbout(app: App): void {
  const branch = wire("#play-from-here", () => branchOff(app, { seat: otherSeat(app.game.seatToAct), level: app.session.engine?.level ?? "full" }));
  app.watchSession(() => {
    find("#game-title").textContent = titleOf(app.game);
    find("#game-rules").textContent = describeRules(app.game);
    enable(branch, !app.game.done);
    refill(find("#facts"), facts(app));
  });
}
