/** All that a worker can be asked. A task takes its input, and a function that reports progress. */

import { Engine, type Level, type ReviewedMove } from "kinarow";
import { type Position, inspect } from "../game/sheet.ts";
import { analyse } from "./analysis.ts";
import { list } from "./listing.ts";

const MOVE_SECONDS = 1;
const REVIEW_SECONDS = 0.4;

let player: Engine | undefined;

/** What the engine does at its turn: a move, an opening's stones, or a choice of colour. */
function act({ position, level }: { position: Position; level: Level }): string[] {
  if (player?.level !== level) {
    player?.free();
    player = new Engine({ level, seed: Math.floor(Math.random() * 2 ** 32) });
  }
  const [engine, limit] = [player, { time: MOVE_SECONDS }];
  return inspect(position, (game) => {
    if (game.choices.length > 0) return [engine.chooseColour(game, limit)];
    if (game.stonesToPlace > 0) return engine.proposeOpening(game, game.stonesToPlace, limit);
    return [engine.search(game, limit).best];
  });
}

function review(position: Position, report: (share: number) => void): ReviewedMove[] {
  const engine = new Engine();
  const onMove = (done: number): void => report(done / position.steps.length);
  const found = inspect(position, (game) => engine.review(game, { time: REVIEW_SECONDS, onMove }));
  const { moves } = found;
  found.free();
  engine.free();
  return moves;
}

export const tasks = { act, analyse, review, list };

export type TaskName = keyof typeof tasks;
export type Input<Name extends TaskName> = Parameters<(typeof tasks)[Name]>[0];
export type Output<Name extends TaskName> = Awaited<ReturnType<(typeof tasks)[Name]>>;
export type Progress<Name extends TaskName> =
  Parameters<(typeof tasks)[Name]> extends [unknown, (progress: infer P) => void] ? P : never;

export interface Request {
  module: WebAssembly.Module;
  name: TaskName;
  input: unknown;
}

export type Reply<Name extends TaskName> = { progress: Progress<Name> } | { output: Output<Name> } | { error: string };
