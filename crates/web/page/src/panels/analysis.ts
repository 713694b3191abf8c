/** What the analysis has found, in words. */

import type { App } from "../app.ts";
import { makeMove } from "../board/pick.ts";
import { button, find, html, refill, titled, wire } from "../dom.ts";
import { PLAYERS } from "../game/sheet.ts";
import { announce } from "../notices.ts";
import type { Candidate } from "../search/analysis.ts";
import { spokenValue } from "../search/values.ts";
import { capitalised } from "../words.ts";

const MOST_LISTED = 5;
const LINE_MOVES = 8;

function verdict({ state: { findings, isAnalysing }, isOver, game, sides }: App): string {
  if (isOver) return "Step back to analyse the game.";
  if (!findings) return isAnalysing ? "Searching…" : "Draws the best moves and the threats.";
  const mover = sides[game.toMove];
  const others = findings.others ? ` Every unmarked move is ${spokenValue(findings.others)}.` : "";
  if (findings.isSolved) return `Solved exactly for ${mover}: W wins, D draws and L loses, in so many stones.${others}`;
  const state = !isAnalysing ? "Stopped" : findings.isFinal ? "Finished" : "Searching";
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
  const sequel = line.length > 1 ? `then ${line.slice(1, LINE_MOVES).join(" ")}` : "";
  const parts = [html("span", { class: "badge" }, move), titled(capitalised(spokenValue(candidate)), sequel)];
  return html("li", {}, button({ class: "pick" }, () => makeMove(app, move), ...parts));
}

export function mountAnalysis(app: App): void {
  const toggle = wire("#analyse", () => app.update({ isAnalysing: !app.state.isAnalysing }));
  let wasSearching = false;
  app.watch(() => {
    const { findings, isAnalysing } = app.state;
    toggle.textContent = isAnalysing ? "Stop analysis" : "Analyse";
    find("#verdict").textContent = verdict(app);
    find("#threats").textContent = threats(app);
    refill(find("#candidates"), findings?.candidates.slice(0, MOST_LISTED).map((each) => row(app, each)) ?? []);

    const [best, isSearching] = [findings?.candidates[0], isAnalysing && !findings?.isFinal];
    if (best && wasSearching && !isSearching) announce(`The best move is ${best.move}: ${spokenValue(best)}.`);
    wasSearching = isSearching;
  });
}
