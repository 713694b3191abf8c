/** What the analysis has found, in words. */

import type { App } from "../app.ts";
import { requestStep } from "../board/pick.ts";
import { button, find, html, titled, wire } from "../dom.ts";
import { explainLast } from "../game/explain.ts";
import { PLAYERS } from "../game/session.ts";
import { announce } from "../notices.ts";
import { refill } from "../refill.ts";
import { spokenValue } from "../search/values.ts";
import { capitalised } from "../words.ts";
import type { Candidate } from "../workers/analysis.ts";
import { showCard } from "./modes.ts";

const MOST_LISTED = 5;
const LINE_MOVES = 8;

function verdict({ state: { findings, isAnalysing }, isOver, game, sides }: App): string {
  if (isOver) return "Step back to analyse the game.";
  if (!findings) return isAnalysing ? "Searching…" : "Analyse draws the best moves and the threats.";
  const mover = sides[game.toMove];
  const others = findings.others ? ` Every unmarked move is ${spokenValue(findings.others)}.` : "";
  if (findings.isSolved) return `Solved exactly for ${mover}: W wins, D draws and L loses, in so many stones.${others}`;
  const state = findings.isFinal ? "Finished" : isAnalysing ? "Searching" : "Stopped";
  return `${state}, at depth ${findings.depth}. Circles give ${mover}’s expected score; squares are proved.`;
}

function threats({ state, game, sides }: App): string {
  if (!state.isAnalysing && !state.findings) return "";
  const { winning } = game;
  const threatening = PLAYERS.filter((player) => winning[player].length > 0);
  const verb = (player: string): string => (player === game.toMove ? "can win" : "threatens to win");
  return threatening.map((player) => `${sides[player]} ${verb(player)} at ${winning[player].join(" or ")}.`).join(" ");
}

function row(app: App, candidate: Candidate): HTMLElement {
  const { move, line } = candidate;
  const sequel = [explainLast(app.game, [move]), line.length > 1 && `then ${line.slice(1, LINE_MOVES).join(" ")}`].filter(Boolean).join("; ");
  const parts = [html("span", { class: "badge" }, move), titled(capitalised(spokenValue(candidate)), sequel)];
  // An opening may want a choice first, or a stone elsewhere.
  const isPlayable = move === "pass" ? !app.game.isInOpening : app.game.legalCells.includes(move);
  return html("li", {}, button({ class: "pick", "data-once": true, "aria-disabled": !isPlayable }, () => requestStep(app, move), ...parts));
}

export function mountAnalysis(app: App): void {
  const toggle = wire("#analyse", () => {
    const { isAnalysing, findings } = app.state;
    app.update({ isAnalysing: !isAnalysing, findings: findings?.isFinal ? null : findings });
    if (!isAnalysing) showCard(app, "analysis");
  });
  let wasSearching = false;
  app.watch(() => {
    const { findings, isAnalysing } = app.state;
    toggle.textContent = !isAnalysing ? "Analyse" : findings?.isFinal || app.isOver ? "Hide analysis" : "Stop analysis";
    find("#verdict").textContent = verdict(app);
    find("#threats").textContent = threats(app);
    refill(find("#candidates"), findings?.candidates.slice(0, MOST_LISTED).map((each) => row(app, each)) ?? []);

    const [best, isSearching] = [findings?.candidates[0], isAnalysing && !findings?.isFinal];
    if (best && wasSearching && !isSearching) announce(`The best move is ${best.move}: ${spokenValue(best)}.`);
    wasSearching = isSearching;
  });
}
