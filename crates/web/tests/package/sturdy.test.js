import assert from "node:assert/strict";
import { test } from "node:test";
import init, { Engine, Game, GameRecord, GameTree, LineGame, Review, Solver, read } from "kinarow";

const { memory } = await init();

const ODD = [
  undefined, null, true, 0, -1, 1.5, NaN, Infinity, 2 ** 53, -1n, 2n ** 70n, "", "\ud800", "x".repeat(1e5), Symbol(),
  {}, [], [[]], [null, null], new Array(2 ** 32 - 1), () => {}, new Uint8Array(3), new Date(),
  { get time() { throw new Error("a getter"); } },
];

test("whatever the arguments, a call works or throws an Error, and nothing traps", () => {
  const game = new Game("tictactoe", { moves: ["b2"] });
  const [engine, solver, record] = [new Engine(), new Solver(), new GameRecord(game)];
  const inField = (keys, call) => keys.split(" ").map((key) => (odd) => call({ [key]: odd }));
  const calls = [
    (odd) => new Game(odd), (odd) => new Game("renju", odd), (odd) => game.play(odd), (odd) => game.choose(odd),
    (odd) => game.colour(odd), (odd) => game.brief(odd), (odd) => [...read(odd)], (odd) => read("", odd),
    (odd) => new GameRecord(odd), (odd) => record.at(odd), (odd) => record.write(odd), (odd) => record.withGame(odd),
    (odd) => record.withReview(odd), (odd) => new Engine(odd), (odd) => engine.search(odd), (odd) => engine.search(game, odd),
    (odd) => engine.analyse(game, odd), (odd) => engine.proposeOpening(game, odd), (odd) => solver.solveWithin(game, odd),
    (odd) => record.withTree(odd), (odd) => engine.nextSteps(odd), (odd) => new GameTree("renju", odd),
    ...[Game, GameTree, GameRecord, Review, LineGame].map((Class) => (odd) => Class.fromJSON(odd)),
    ...["play", "goTo", "line", "addVariation", "resign", "takeBack"].map((name) => (odd) => new GameTree("renju")[name](odd)),
    ...["comment", "mark", "ending"].map((name) => (odd) => (new GameTree("renju")[name] = odd)),
    ...inField("start blocked moves opening choices", (options) => new Game("renju", options)),
    (odd) => new LineGame(odd, []), (odd) => new LineGame(3, odd), (odd) => new LineGame(3, [odd]), (odd) => new LineGame(3, [[odd]]),
    (odd) => LineGame.box(odd, { k: 2 }), (odd) => LineGame.box([odd], { k: 2 }), (odd) => LineGame.box([2], odd), (odd) => new LineGame(3, []).play(odd),
    ...inField("first second toMove", (start) => new Game("renju", { start })),
    ...inField("rules format columnsFrom skipI first blocked onError", (options) => [...read("a1", options)]),
    ...inField("names claim endedBy event date", (options) => new GameRecord(game, options)),
    ...inField("level seed memory", (options) => new Engine(options).search(game)),
    ...inField("time nodes depth stopWhen onMove", (options) => engine.review(game, options)),
    ...inField("time nodes weak allMoves", (options) => solver.solve(game, options)),
  ];
  for (const call of calls) {
    for (const odd of ODD) {
      try {
        call(odd);
      } catch (error) {
        assert.equal(error.constructor, Error, `${call}: ${error.stack}`);
      }
    }
  }
  assert.deepEqual([game.moves, solver.solve(game).result, engine.search(game).expected], [["b2"], "draw", 0.5]);
});

test("engines that are never freed give up their tables", () => {
  const game = new Game("gomoku", { moves: ["h8", "i9"] });
  const engines = Array.from({ length: 80 }, () => new Engine());
  for (const engine of engines) engine.search(game, { nodes: 500 });
  assert.ok(memory.buffer.byteLength < 512 << 20, `${memory.buffer.byteLength} bytes`);
});

test("full memory is an Error, and freeing cures it", () => {
  const readers = [];
  const file = new Uint8Array(60 << 20);
  assert.throws(() => {
    for (;;) readers.push(read(file));
  }, /memory is nearly full/);
  assert.ok(memory.buffer.byteLength <= 2 ** 31);
  for (const reader of readers) reader.free();
  assert.equal(new Game("renju").result, "ongoing");
});
