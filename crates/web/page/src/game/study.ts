/** What Study does to a game. Unless that is a sketch, a move that is tried is a variation until it is promoted. */

import type { ReviewedMove } from "kinarow/engine";
import type { App } from "../app.ts";
import { offer } from "../notices.ts";
import { stepName } from "./names.ts";
import { type Review, isMove, sharedLength, startsWith } from "./session.ts";

export function tryStep(app: App, step: string): void {
  const known = app.tree.children.find((child) => child === step || child === `+${step}`);
  if (known) return study(app, [...app.path, known]);
  app.edit((session) => {
    const { tree } = session;
    session.isSketch ||= !session.isFixed && app.path.length === 0 && tree.children.length === 0;
    if (!session.isSketch) tree.addVariation([step]);
    tree.play(step);
  });
}

/** Shows a node of the tree in Study. */
export function study(app: App, path: string[]): void {
  app.look((session) => {
    session.tree.goTo(path);
    session.mode = "study";
  });
}

export function isOnMainLine({ tree, path }: App): boolean {
  return startsWith(tree.mainLine, path);
}

/** The whole line that the cursor is on: the game itself, or a variation to its end. */
export function shownLine(app: App): string[] {
  const { tree, path } = app;
  return isOnMainLine(app) ? tree.mainLine : [...path, ...tree.line(path).slice(1).flatMap(({ step }) => step ?? [])];
}

export function backToGame(app: App): void {
  study(app, app.path.slice(0, sharedLength(app.path, app.tree.mainLine)));
}

/** Deletes the step at the cursor and all after it. That can be undone until the game changes again. */
export function deleteStep(app: App): void {
  const { path, session: { review }, sides } = app;
  const before = { tree: app.tree.toJSON(), review };
  app.update({ reviewing: null });
  app.edit((session) => {
    session.tree.delete();
    if (review && startsWith(review.line, path)) session.review = cut(review, path.length - 1);
  });
  const close = offer(`Deleted ${stepName(path.at(-1) ?? "", sides)} and all that followed it.`, "Undo", () => app.restore(before.tree, before.review));
  app.onNextEdit(close);
}

function cut(review: Review, steps: number): Review | null {
  const line = review.line.slice(0, steps);
  const moves = review.moves.slice(0, line.filter(isMove).length);
  return moves.length > 0 ? { line, moves } : null;
}

/** How many of the reviewed moves lead to a node; `null` if it is off the reviewed line. */
export function placeInReview(review: Review | null, path: string[]): number | null {
  return review && startsWith(review.line, path) ? path.filter(isMove).length : null;
}

/** The steps to the position after so many of the reviewed moves, where the next one is due. */
export function pathInReview({ line }: Review, moves: number): string[] {
  return line.slice(0, line.flatMap((step, depth) => (isMove(step) ? [depth] : []))[moves]);
}

/** What the review says of the move that was played next, if that mattered. */
export function nextMoment({ session: { mode, review }, path }: App): ReviewedMove | null {
  const next = mode === "study" ? review?.moves[placeInReview(review, path) ?? -1] : null;
  return next && (next.label ?? next.turningPoint) && next.move === review?.line[path.length] ? next : null;
}
