/** Setting up a position. */

import type { Player, Start } from "kinarow";
import type { App } from "../app.ts";
import { stoneIcon } from "../board/stones.ts";
import { button, find, refill, wire } from "../dom.ts";
import { type Mode, PLAYERS, inspect, newSheet } from "../game/sheet.ts";
import { capitalised, cause } from "../words.ts";

/** Why the draft is no position, if it is none. */
export function draftProblem({ sheet: { rules, draft } }: App): string | null {
  try {
    return inspect({ rules, start: draft, opening: null, steps: [] }, () => null);
  } catch (error) {
    return `${capitalised(cause(error))}.`;
  }
}

function change(app: App, changes: Partial<Start>): void {
  const { draft } = app.sheet;
  app.edit(draft && { ...app.sheet, draft: { ...draft, ...changes } });
}

function finish(app: App, mode: Mode): void {
  const { rules, draft, engine } = app.sheet;
  // Whoever set the position up is to move in it.
  const seat = draft?.toMove === "second" ? "opener" : "other";
  app.edit({ ...app.sheet, mode: "study", draft: null });
  app.begin(newSheet({ rules, start: draft, mode, engine: { seat, level: engine?.level ?? "full" } }));
}

function segment(app: App, player: Player | null, isChosen: boolean, choose: () => void): HTMLElement {
  const content = player ? [stoneIcon(app.look, player), app.sides[player]] : ["Erase"];
  return button({ "aria-pressed": isChosen }, choose, ...content);
}

export function mountSetup(app: App): void {
  const finishers = [wire("#study-draft", () => finish(app, "study")), wire("#play-draft", () => finish(app, "play"))];
  wire("#clear-draft", () => change(app, { first: [], second: [], toMove: "first" }));
  app.watch(() => {
    const { sheet, state } = app;
    if (sheet.mode !== "setup") return;
    const tools = [...PLAYERS, null].map((tool) => segment(app, tool, state.tool === tool, () => app.update({ tool })));
    const movers = PLAYERS.map((toMove) => segment(app, toMove, sheet.draft?.toMove === toMove, () => change(app, { toMove })));
    refill(find("#tools"), tools);
    refill(find("#movers"), movers);
    for (const finisher of finishers) finisher.disabled = draftProblem(app) !== null;
  });
}
