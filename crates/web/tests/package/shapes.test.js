import assert from "node:assert/strict";
import { test } from "node:test";
import init, { Engine, Game, GameRecord, GameTree, LineGame, Solver } from "kinarow";

await init();

test("blocked cells cannot be played, and are kept by every copy", () => {
  const game = new Game("gomoku", { moves: ["h8", "i9"], blocked: ["g7", "c3"] });
  assert.throws(() => game.play("g7"), /blocked/);
  assert.deepEqual([game.start, game.legalCells.length], [null, 221]);
  const record = new GameRecord(game);
  const copies = [game, game.summary, Game.fromJSON(JSON.stringify(game)), record, record.tree().toGame(), GameRecord.fromJSON(record.toJSON())];
  for (const copy of copies) assert.deepEqual(copy.blocked, ["c3", "g7"]);
  assert.throws(() => new GameTree("gomoku", { blocked: ["z1"] }), /off the board/);
  assert.throws(() => new Game("gomoku", { blocked: ["a1"], start: { first: ["a1"] } }), /blocked/);
});

test("under gravity, a disc rests on a blocked cell", () => {
  assert.deepEqual(new Game("connect4", { blocked: ["d1", "d3"], start: { first: ["d2"] }, moves: ["d"] }).moves, ["d4"]);
});

test("a box is played, taken back and stored", () => {
  const cube = LineGame.box([4, 4, 4], { k: 4 });
  assert.deepEqual([cube.shape, cube.allLines.length, cube.legalActions().length], [[4, 4, 4], 76, 64]);
  for (const cell of [0, 1, 21, 2, 42, 3, 63]) cube.play(cell);
  assert.deepEqual([cube.result, cube.done, cube.lines, cube.stone(1), cube.stone(4)], ["first", true, [[0, 21, 42, 63]], "second", null]);
  assert.equal(cube.undo(), 63);
  const back = LineGame.fromJSON(JSON.stringify(cube));
  assert.deepEqual([back.moves, back.toMove, back.redo(), back.redo(), back.result], [cube.moves, "first", 63, null, "first"]);
  assert.throws(() => LineGame.box([4, 4, 4], { k: 4, gravity: true }).play(16), /floating/);
});

test("the solver takes a game of lines, and one with blocked cells", () => {
  const { result, plies, best } = new Solver().solve(LineGame.box([3, 3, 3], { k: 3 }));
  assert.deepEqual([result, plies, best], ["first", 7, 13]);
  const fork = new Solver().solve(new LineGame(3, [[0, 1], [0, 2]]), { allMoves: true });
  assert.deepEqual(fork.allMoves.map(({ move, result }) => [move, result]), [[0, "first"], [1, "draw"], [2, "draw"]]);
  assert.equal(new Solver().solve(new Game("4x3,k=3", { blocked: ["d1", "d2", "d3"] })).result, "draw");
  assert.throws(() => new Solver().solve(new GameTree("tictactoe")), /must be a Game or a LineGame/);
});

test("the engine plays a game of lines, and among blocked cells", () => {
  const cube = LineGame.box([4, 4, 4], { k: 4 });
  for (const cell of [0, 1, 21, 2, 42]) cube.play(cell);
  assert.equal(new Engine().search(cube, { nodes: 2000 }).best, 63);
  const game = new Game("gomoku", { blocked: ["g8"], moves: ["h8", "a1", "i8", "a3", "j8", "a5", "k8"] });
  for (const level of ["medium", "full"]) assert.equal(new Engine({ level }).search(game, { nodes: 2000 }).best, "l8");
});

test("bad lines are refused by name, and too many at once", () => {
  assert.throws(() => new LineGame(7, [[0, 1, 2], [2, 7]]), /line 1 has the cell 7/);
  assert.throws(() => LineGame.box([3, 3], {}), /needs k/);
  assert.throws(() => new LineGame(255, new Array(1 << 20).fill([...new Array(255).keys()])), /all lines together/);
});
