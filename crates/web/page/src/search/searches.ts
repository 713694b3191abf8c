/** Keeps the workers on just the searches that the page's state calls for. */

import type { App, State } from "../app.ts";
import { play } from "../game/play.ts";
import { at, using } from "../game/session.ts";
import { announce, warn } from "../notices.ts";
import { showProof } from "../panels/forced-win.ts";
import type { Findings } from "../workers/analysis.ts";
import type { EngineTasks } from "../workers/engine.ts";
import { type Job, engineRunner } from "../workers/runner.ts";
import { questionOn } from "./question.ts";

/** An instant reply would be taken for part of one's own move. */
const LEAST_REPLY_MS = 400;

function giveUp(app: App, what: string, off: Partial<State>, on: Partial<State>): (cause: string) => void {
  const { session } = app;
  return (cause) => {
    app.update(off);
    warn(`The ${what} failed: ${cause}.`, () => app.update(app.session === session ? on : {}));
  };
}

function engineMove(app: App): Job<EngineTasks, "act"> {
  return {
    name: "act",
    input: questionOn(app.game, { level: app.session.engine?.level ?? "full" }),
    onDone: (steps) => play(app, steps),
    onError: (failure) => app.update({ failure }),
    leastMs: LEAST_REPLY_MS,
  };
}

function hint(app: App): Job<EngineTasks, "act"> {
  return {
    name: "act",
    input: questionOn(app.game, { level: "full" as const }),
    onDone: (steps) => app.update({ hint: steps, isHintWanted: false }),
    onError: giveUp(app, "search for a hint", { isHintWanted: false }, { isHintWanted: true }),
  };
}

function analysis(app: App): Job<EngineTasks, "analyse"> {
  const show = (findings: Findings): void => app.update({ findings });
  const onError = giveUp(app, "analysis", { isAnalysing: false }, { isAnalysing: true });
  return { name: "analyse", input: questionOn(app.game, {}), onProgress: show, onDone: show, onError };
}

function proof(app: App): Job<EngineTasks, "prove"> {
  const by = app.state.proving ?? "fours";
  const onError = giveUp(app, "search for a forced win", { proving: null }, { proving: by });
  return { name: "prove", input: questionOn(app.game, { by }), onDone: (answer) => showProof(app, by, answer), onError };
}

function review(app: App): Job<EngineTasks, "review"> {
  const [{ tree }, line] = [app, app.state.reviewing?.line ?? []];
  return {
    name: "review",
    input: at(tree, line, () => using(tree.toGame(), (game) => questionOn(game, {}))),
    onProgress: (share) => app.update({ reviewing: { line, share } }),
    onDone: (moves) => {
      app.update({ reviewing: null });
      app.edit((session) => (session.review = { line, moves }));
      announce("The review is ready.");
    },
    onError: giveUp(app, "review", { reviewing: null }, { reviewing: { line, share: 0 } }),
  };
}

export function runSearches(app: App): void {
  const [playing, analysing, proving, reviewing] = [engineRunner(), engineRunner(), engineRunner(), engineRunner()];
  app.watch(() => {
    const { state, session: { mode, engine }, position: { id }, isOver } = app;
    if (app.isEnginesTurn) playing.want(state.failure === null ? `move ${id} ${engine?.level}` : null, () => engineMove(app));
    else playing.want(state.isHintWanted && mode === "play" && !isOver ? `hint ${id}` : null, () => hint(app));
    analysing.want(state.isAnalysing && mode === "study" && !isOver ? String(id) : null, () => analysis(app));
    proving.want(state.proving && `${state.proving} ${id}`, () => proof(app));
    reviewing.want(state.reviewing?.line.join() ?? null, () => review(app));
  });
}
