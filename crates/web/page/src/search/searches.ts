/** Keeps the workers on just the searches that the page's state calls for. */

import type { App, State } from "../app.ts";
import { play } from "../game/moves.ts";
import { freePosition, movesOf } from "../game/sheet.ts";
import { announce, warn } from "../notices.ts";
import { type Job, type Kit, Lane } from "./lane.ts";

/** An instant reply would be taken for part of one's own move. */
const LEAST_REPLY_MS = 400;

function giveUp(app: App, changes: Partial<State>): (cause: string) => void {
  return (cause) => {
    app.update(changes);
    warn(`The search failed: ${cause}.`);
  };
}

function engineMove(app: App): Job<"act"> | null {
  const { engine } = app.sheet;
  if (!engine || !app.isEnginesTurn) return null;
  const onDone = (steps: string[]): void => app.edit(play(app.sheet, steps));
  return { name: "act", input: { position: app.position, level: engine.level }, onDone, onError: giveUp(app, {}), leastMs: LEAST_REPLY_MS };
}

function hint(app: App): Job<"act"> | null {
  if (!app.state.isHintWanted) return null;
  const onDone = (steps: string[]): void => app.update({ hint: steps, isHintWanted: false });
  return { name: "act", input: { position: app.position, level: "full" }, onDone, onError: giveUp(app, { isHintWanted: false }) };
}

function analysis(app: App): Job<"analyse"> | null {
  if (!app.state.isAnalysing || app.sheet.mode !== "study" || app.isOver) return null;
  const show: Job<"analyse">["onDone"] = (findings) => app.update({ findings });
  return { name: "analyse", input: app.position, onProgress: show, onDone: show, onError: giveUp(app, { isAnalysing: false }) };
}

function review(app: App): Job<"review"> | null {
  if (app.state.reviewed === null) return null;
  return {
    name: "review",
    input: freePosition(app.sheet, movesOf(app.sheet)),
    onProgress: (reviewed) => app.update({ reviewed }),
    onDone: (moves) => {
      app.update({ reviewed: null, sheet: { ...app.sheet, review: moves } });
      announce("The review is ready.");
    },
    onError: giveUp(app, { reviewed: null }),
  };
}

export function runSearches(app: App, kit: Kit): void {
  const [playing, analysing, reviewing] = [new Lane(kit), new Lane(kit), new Lane(kit)];
  app.watch(() => {
    playing.want(engineMove(app) ?? hint(app));
    analysing.want(analysis(app));
    reviewing.want(review(app));
  });
}
