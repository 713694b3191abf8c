/** Games that were stored in version 1: a line for Play, one for Study, and the SGF of their file. */

import type { ReviewedMove } from "kinarow/engine";
import { GameTree, type Start } from "kinarow/judge";
import { type Facts, MODES, type Mode, NO_FACTS, type Opponent, type Session, isMove, openedSession } from "../game/session.ts";
import type { FileGame } from "../workers/listing.ts";
import { type Check, checked, isNames, isOpponent, isReviewedMove, isStart, isText, listOf, oneOf, orNull, shaped } from "./checks.ts";

/** The first `at` steps were on the board. */
interface Line {
  steps: string[];
  at: number;
}

interface Version1 {
  rules: string;
  start: Start | null;
  opening: "swap2" | null;
  names: Facts["names"];
  game: Line;
  engine: Opponent | null;
  mode: Mode;
  /** It has moves only, and none of the opening's choices. */
  study: Line;
  draft: Start | null;
  review: ReviewedMove[] | null;
}

const isLine: Check = (value) => {
  if (!shaped({ steps: listOf(isText), at: Number.isInteger })(value)) return false;
  const { steps, at } = value as Line;
  return at >= 0 && at <= steps.length;
};

export function sourceOf(stored: unknown): string | null {
  return checked<{ source: string | null }>(stored, { source: orNull(isText) }).source;
}

/** Adds Study's line with the game's choices, and gives the path to its position. */
function addStudy(tree: GameTree, { study, game }: Version1): string[] {
  const choices = game.steps.filter((step) => !isMove(step));
  const take = (step: string): void => {
    tree.addVariation([step]);
    tree.play(step);
  };
  tree.goTo([]);
  let shown: string[] = [];
  for (const [index, move] of study.steps.entries()) {
    if (tree.choices.length > 0) take(choices.shift() ?? "white");
    // Study took no notice of the opening, which allows no pass. The rest of such a line is kept in words.
    if (move === "pass" && tree.isInOpening) {
      const rest = `Studied from here, though the opening forbids it: ${study.steps.slice(index).join(" ")}`;
      tree.comment = tree.comment ? `${tree.comment}\n${rest}` : rest;
      break;
    }
    take(move);
    if (index < study.at) shown = tree.path;
  }
  return shown;
}

export function upgrade(stored: unknown, source: FileGame | null): Session {
  const old = checked<Version1>(stored, {
    rules: isText,
    start: orNull(isStart),
    opening: oneOf([null, "swap2"]),
    names: isNames,
    game: isLine,
    engine: orNull(isOpponent),
    mode: oneOf(MODES),
    study: isLine,
    draft: orNull(isStart),
    review: orNull(listOf(isReviewedMove)),
  });
  const { rules, start, opening, names, game, engine, mode, draft, review } = old;
  if (mode === "setup" && !draft) throw new Error("its “draft” is missing");
  const tree = source ? GameTree.fromJSON(source.tree) : new GameTree(rules, { start, opening });
  tree.goTo(game.steps);
  tree.endHere();
  const session = openedSession(tree, {
    facts: { ...(source?.facts ?? NO_FACTS), names },
    record: source?.record ?? null,
    review: review?.length === game.steps.filter(isMove).length ? { line: game.steps, moves: review } : null,
    draft: draft && { ...draft, blocked: [] },
    engine,
    mode,
  });
  session.isFixed &&= source !== null || (names.first ?? names.second) !== null;
  const studied = addStudy(tree, old);
  tree.goTo(game.steps.slice(0, game.at));
  if (!session.isFixed) tree.endHere();
  if (mode === "study") tree.goTo(studied);
  return session;
}
