/** Setting up a position. */

import type { App } from "../app.ts";
import { stoneIcon } from "../board/stones.ts";
import { button, enable, find, wire } from "../dom.ts";
import { type Draft, type Tool, draftOf, treeOfDraft } from "../game/draft.ts";
import { otherSeat } from "../game/play.ts";
import { type Mode, PLAYERS, newSession } from "../game/session.ts";
import { refill } from "../refill.ts";
import { capitalised, cause } from "../words.ts";

/** Why the draft is no position, if it is none. */
export function draftProblem({ tree, session: { draft }, sides }: App): string | null {
  try {
    if (draft) treeOfDraft(tree.rules, draft).free();
    return null;
  } catch (error) {
    return `${capitalised(cause(error, sides))}.`;
  }
}

function change(app: App, changes: Partial<Draft>): void {
  app.edit((session) => (session.draft &&= { ...session.draft, ...changes }));
}

function finish(app: App, mode: Mode): void {
  const { draft, engine } = app.session;
  if (!draft) return;
  const tree = treeOfDraft(app.tree.rules, draft);
  app.edit((session) => Object.assign(session, { mode: "study", draft: null }));
  // Whoever set the position up is to move in it.
  app.begin(newSession(tree, { mode, engine: { seat: otherSeat(tree.seatToAct), level: engine?.level ?? "full" } }));
}

function segment(app: App, tool: Tool, isChosen: boolean, choose: () => void): HTMLElement {
  const content = tool === "first" || tool === "second" ? [stoneIcon(app.style, tool), app.sides[tool]] : [tool === "erase" ? "Erase" : "Block"];
  return button({ "aria-pressed": isChosen }, choose, ...content);
}

export function mountSetup(app: App): void {
  const finishers = [wire("#study-draft", () => finish(app, "study")), wire("#play-draft", () => finish(app, "play"))];
  wire("#clear-draft", () => change(app, { first: [], second: [], blocked: [], toMove: "first" }));
  wire("#take-position", () => change(app, draftOf(app.game)));
  app.watch(() => {
    const { session, state } = app;
    if (session.mode !== "setup") return;
    const tools = ([...PLAYERS, "blocked", "erase"] as const).map((tool) => segment(app, tool, state.tool === tool, () => app.update({ tool })));
    const movers = PLAYERS.map((toMove) => segment(app, toMove, session.draft?.toMove === toMove, () => change(app, { toMove })));
    refill(find("#tools"), tools);
    refill(find("#movers"), movers);
    for (const finisher of finishers) enable(finisher, draftProblem(app) === null);
  });
}
