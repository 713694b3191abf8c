/** The review: a chart of the game, and the moves that mattered. */

import type { ReviewedMove } from "kinarow/engine";
import type { App } from "../app.ts";
import { button, enable, find, html, titled, wire } from "../dom.ts";
import { which } from "../game/explain.ts";
import { type Review, isMove } from "../game/session.ts";
import { pathInReview, placeInReview, shownLine, study } from "../game/study.ts";
import { refill } from "../refill.ts";
import { percent } from "../words.ts";
import { drawChart, remarkOn } from "./chart.ts";
import { showCard } from "./modes.ts";

/** The line that the cursor is on; from the start of a game with no moves of its own, its first variation. */
function lineToReview(app: App): string[] {
  const line = shownLine(app);
  return line.length > 0 ? line : app.tree.line([]).flatMap(({ step }) => step ?? []);
}

export function startReview(app: App): void {
  app.update({ reviewing: { line: lineToReview(app), share: 0 } });
  showCard(app, "review");
}

function moment(app: App, review: Review, reviewed: ReviewedMove, now: number | null): HTMLElement[] {
  const { number, player, move, best, before, after, proved, label } = reviewed;
  const remark = remarkOn(reviewed);
  if (!remark) return [];
  const sign = html("span", { class: `badge ${label ?? "mistake"}`, "aria-hidden": true }, remark.sign);
  const text = titled(
    `${number}. ${app.sides[player]}’s ${move} ${remark.words}`,
    `${percent(before)} to ${percent(after)}, ${proved ? "proved" : "estimated"}; better ${best}${which(reviewed.bestExplanation)}`,
  );
  const goThere = (): void => study(app, pathInReview(review, number - 1));
  return [html("li", {}, button({ class: "pick", "aria-current": now === number - 1 }, goThere, sign, text))];
}

function note({ session: { review }, state }: App): string {
  if (state.reviewing) return "Going through the game, from its end…";
  if (!review) return "Charts the game, and finds the moves that mattered.";
  return review.moves.some(remarkOn) ? "" : "No move changed the prospects much.";
}

export function mountReview(app: App): void {
  const toggle = wire("#review", () => (app.state.reviewing ? app.update({ reviewing: null }) : startReview(app)));
  const progress = find("#review-progress", HTMLProgressElement);
  app.watch(() => {
    const { session: { review }, state: { reviewing } } = app;
    toggle.textContent = reviewing ? "Stop review" : review ? "Review again" : "Review";
    progress.classList.toggle("idle", !reviewing);
    progress.value = reviewing?.share ?? 0;
    find("#review-note").textContent = note(app);
  });
  app.watchSession(() => {
    const { review } = app.session;
    const now = placeInReview(review, app.path);
    enable(toggle, app.state.reviewing !== null || lineToReview(app).some(isMove));
    refill(find("#chart"), review?.moves.length ? [drawChart(app, review, now)] : []);
    refill(find("#moments"), review?.moves.flatMap((move) => moment(app, review, move, now)) ?? []);
  });
}
