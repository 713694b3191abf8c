/** The game's rules, what its file said about it, and its moves. */

import type { App } from "../app.ts";
import { button, find, html, refill, wire } from "../dom.ts";
import { stepTo, studyGameAt } from "../game/moves.ts";
import { describeRules, presetOf } from "../game/names.ts";
import { inspectSource } from "../game/record.ts";
import { PLAYERS, type Sheet, movesOf, newSheet, played, sharedLength, wholeLine, withoutChoices } from "../game/sheet.ts";
import { tell } from "../notices.ts";
import { clipped } from "../words.ts";
import { LABELS } from "./chart.ts";

const MOST_COMMENTS = 200;
const COMMENT_LENGTH = 2000;

function facts({ sheet: { names, source }, sides }: App): HTMLElement[] {
  const fact = (title: string, text: string | null, length?: number): HTMLElement[] =>
    text ? [html("p", {}, html("b", {}, `${title}: `), html("bdi", {}, clipped(text, length)))] : [];
  const players = PLAYERS.flatMap((player) => fact(sides[player], names[player]));
  if (source === null) return players;
  return inspectSource(source, ({ event, date, claim, comments }) => [
    ...players,
    ...fact("Event", event),
    ...fact("Date", date),
    ...fact("Stated result", claim && (claim === "draw" ? "a draw" : `${sides[claim]} won`)),
    ...comments.slice(0, MOST_COMMENTS).flatMap((comment) => fact("Comment", comment, COMMENT_LENGTH)),
  ]);
}

function moveList(app: App): HTMLElement[] {
  const { sheet } = app;
  if (sheet.mode === "setup") return [];
  const { steps, at } = sheet.mode === "study" ? sheet.study : withoutChoices(sheet.game);
  const shared = sharedLength(steps, movesOf(sheet));
  return steps.map((move, index) => {
    const label = index < shared ? sheet.review?.[index]?.label : null;
    const goThere = (): void => app.edit((app.sheet.mode === "study" ? stepTo : studyGameAt)(app.sheet, index + 1));
    const classes = [index >= shared ? "tried" : "", index >= at ? "ahead" : ""].join(" ");
    const isCurrent = index + 1 === at;
    // The list is one stop for the Tab key; in Study, the arrow keys go through it.
    const attributes = { class: classes, "aria-current": isCurrent, tabindex: isCurrent ? 0 : -1 };
    const sign = label ? [html("b", { class: label }, LABELS[label].sign)] : [];
    return html("li", {}, button(attributes, goThere, html("small", {}, String(index + 1)), ` ${move}`, ...sign));
  });
}

function playFromHere(app: App): void {
  const { rules, start, study, engine } = app.sheet;
  const seat = app.game.toMove === "first" ? "other" : "opener";
  app.begin(newSheet({ rules, start, game: wholeLine(played(study)), engine: { seat, level: engine?.level ?? "full" } }));
  tell("This is a new game. The one you studied is in My games.");
}

export function mountAbout(app: App): void {
  const branch = wire("#play-from-here", () => playFromHere(app));
  let shown: Sheet | undefined;
  app.watch(() => {
    const { sheet, game } = app;
    if (sheet === shown) return;
    find("#game-title").textContent = presetOf(game)?.title ?? "Rules of your own";
    find("#game-rules").textContent = describeRules(game);
    branch.hidden = sheet.mode !== "study" || app.isOver;
    if (sheet.names !== shown?.names) refill(find("#facts"), facts(app));
    refill(find("#moves"), moveList(app));
    shown = sheet;
  });
}
