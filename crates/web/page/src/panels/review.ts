/** The review: a chart of the game, and the moves that mattered. */

import type { ReviewedMove } from "kinarow";
import type { App } from "../app.ts";
import { button, find, html, refill, titled, wire } from "../dom.ts";
import { studyGameAt } from "../game/moves.ts";
import { isTrying, movesOf } from "../game/sheet.ts";
import { percent } from "../words.ts";
import { drawChart, remarkOn } from "./chart.ts";

function moment(app: App, reviewed: ReviewedMove, now: number | null): HTMLElement[] {
  const { number, player, move, best, before, after, proved, label } = reviewed;
  const remark = remarkOn(reviewed);
  if (!remark) return [];
  const sign = html("span", { class: `badge ${label ?? "mistake"}`, "aria-hidden": true }, remark.sign);
  const text = titled(
    `${number}. ${app.sides[player]}’s ${move} ${remark.words}`,
    `${percent(before)} to ${percent(after)}, ${proved ? "proved" : "estimated"}; better ${best}`,
  );
  const goThere = (): void => {
    app.edit(studyGameAt(app.sheet, number - 1));
    // On a phone, the board may be out of sight.
    find("#status").scrollIntoView({ block: "nearest" });
  };
  return [html("li", {}, button({ class: "pick", "aria-current": now === number - 1 }, goThere, sign, text))];
}

function note({ sheet, state }: App): string {
  if (state.reviewed !== null) return "Going through the game, from its end…";
  if (!sheet.review) return "Finds the moves that mattered.";
  return sheet.review.some(remarkOn) ? "" : "No move changed the prospects much.";
}

export function mountReview(app: App): void {
  const toggle = wire("#review", () => app.update({ reviewed: app.state.reviewed === null ? 0 : null }));
  const progress = find("#review-progress", HTMLProgressElement);
  app.watch(() => {
    const { sheet, state: { reviewed } } = app;
    const [review, now] = [sheet.review ?? [], isTrying(sheet) ? null : sheet.study.at];
    toggle.textContent = reviewed !== null ? "Stop review" : sheet.review ? "Review again" : "Review";
    toggle.disabled = movesOf(sheet).length === 0;
    progress.hidden = reviewed === null;
    progress.value = reviewed ?? 0;
    find("#review-note").textContent = note(app);
    refill(find("#chart"), review.length > 0 ? [drawChart(app, review, now)] : []);
    refill(find("#moments"), review.flatMap((move) => moment(app, move, now)));
  });
}
