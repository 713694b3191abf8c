/** The worker that searches. Each game reaches it as `toJSON` gave it. */

import init, { Engine, Game, type Level, type ReviewedMove } from "kinarow/engine";
import { type Question, analyse, prove } from "./analysis.ts";
import { serve } from "./serve.ts";

const MOVE_SECONDS = 1;
const REVIEW_SECONDS = 0.4;

let player: Engine | undefined;
let playerHasBook = false;

function onGame<Input, Report, T>(task: (game: Game, input: Input, report: Report) => T): (input: Input & Question, report: Report) => T {
  return (input, report) => {
    const game = Game.fromJSON(input.game);
    try {
      return task(game, input, report);
    } finally {
      game.free();
    }
  };
}

/** What the engine does at its turn: all its stones, or a step of the opening. */
function act(game: Game, { level, book }: Question & { level: Level }): string[] {
  if (player?.level !== level || (book && !playerHasBook)) {
    player?.free();
    [player, playerHasBook] = [new Engine({ level, book }), Boolean(book)];
  }
  const [steps, mover]: [string[], string] = [[], game.toMove];
  do {
    for (const step of player.nextSteps(game, { time: MOVE_SECONDS })) {
      game.play(step);
      steps.push(step);
    }
  } while (game.stonesPerTurn > 1 && game.toMove === mover && !game.done);
  return steps;
}

function review(game: Game, { book }: Question, report: (share: number) => void): ReviewedMove[] {
  const [engine, count] = [new Engine({ book }), game.moves.length];
  const found = engine.review(game, { time: REVIEW_SECONDS, onMove: (done) => report(done / count) });
  const { moves } = found;
  found.free();
  engine.free();
  return moves;
}

const tasks = { act: onGame(act), analyse: onGame(analyse), prove: onGame(prove), review: onGame(review) };
export type EngineTasks = typeof tasks;

serve(init, tasks);
