import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, { Engine, Game, Solver, levels, read } from "kinarow";
import { searchInWasm, startNative } from "../../tools/contenders.js";

await init();

const game = (rules, moves = "") => new Game(rules, { moves: moves.split(" ").filter(Boolean) });
const OPEN_THREE = "h8 a1 i8 a3 j8 a5";

test("the solver gives the keys of solve --json", () => {
  const { nodes, ...solution } = new Solver().solve(game("tictactoe", "a1 b1 a2 b2 c3 c1"), { allMoves: true });
  assert.equal(typeof nodes, "number");
  assert.deepEqual(solution, {
    rules: "3x3,k=3",
    result: "first",
    plies: 1,
    best: "a3",
    allMoves: [{ move: "c2", result: "second", plies: 2 }, { move: "a3", result: "first", plies: 1 }, { move: "b3", result: "second", plies: 2 }],
  });
  assert.equal("plies" in new Solver().solve(game("tictactoe"), { weak: true }), false);
});

test("the solver has a table, so it knows a position the second time", () => {
  const [solver, position] = [new Solver(), game("connect4", "4 4 4 4 3 5 5 5 1 2")];
  const [first, second] = [0, 1].map(() => solver.solve(position, { time: Infinity }));
  assert.equal(first.result, second.result);
  assert.ok(second.nodes < first.nodes / 10, `${first.nodes} nodes, and then ${second.nodes}`);
});

const book = readFileSync(new URL(import.meta.resolve("kinarow/connect4.book")));

test("Connect Four is exact from the first move with the book, which the module lacks", () => {
  const [start, limits] = [game("connect4"), { nodes: 1000 }];
  assert.equal(new Solver().solve(start, limits).result, "unknown");
  for (const bytes of [book, new Uint8Array(book).buffer]) {
    const { result, plies, best } = new Solver({ book: bytes }).solve(start, limits);
    assert.deepEqual([result, plies, best], ["first", 41, "d1"]);
  }
  const engine = new Engine({ book });
  assert.equal(engine.search(start, limits).score, "win in 41");
  const { moves } = engine.review(game("connect4", "d1 b1 d2"), limits);
  assert.deepEqual(moves.map(({ after, proved }) => [after, proved]), [[1, true], [0, true], [0.5, true]]);
});

test("a book that is not whole is refused", () => {
  const changed = (at) => Uint8Array.from(book, (byte, index) => (index === at ? byte + 1 : byte));
  const cases = [
    [book.subarray(0, 1000), /cut short after 1000 bytes/],
    [changed(5000), /damaged/],
    [changed(12), /version 2/],
    [new TextEncoder().encode("<!doctype html>"), /not an opening book/],
    ["connect4.book", /book must be a Uint8Array or an ArrayBuffer/],
  ];
  for (const [bytes, message] of cases) {
    for (const Searcher of [Solver, Engine]) assert.throws(() => new Searcher({ book: bytes }), message);
  }
});

test("a short win is proved, with its line", () => {
  const { result, plies, line } = new Solver().solveWithin(game("renju", OPEN_THREE), 9);
  assert.deepEqual([result, plies], ["first", 3]);
  assert.equal(game("renju", `${OPEN_THREE} ${line.join(" ")}`).result, "first");
  assert.equal(new Solver().solveWithin(game("renju", OPEN_THREE), 41, { weak: true }).result, "first");
  assert.equal(new Solver().solveWithin(game("renju", "h8"), 3).result, "none");
});

test("a win by fours, and the moves that win", () => {
  const [solver, position] = [new Solver(), game("renju", OPEN_THREE)];
  assert.equal(solver.solveBy(position, "fours").plies, 3);
  assert.equal(solver.solveBy(position, "threats", 2).result, "none");
  const wins = solver.solveWithin(position, 3, { allMoves: true }).allMoves.filter(({ result }) => result !== "none");
  assert.deepEqual(wins, ["g8", "k8"].map((move) => ({ move, result: "first", plies: 3 })));
  assert.throws(() => solver.solveBy(game("connect4"), "fours"), /no gravity/);
});

test("a win comes as a tree, with the defences that matter", () => {
  const [solver, moves] = [new Solver(), "h8 a1 i8 a3 j9 a15 j10 o1"];
  const { result, line, tree, complete } = solver.solveTree(game("gomoku", moves), "threats");
  assert.deepEqual([result, complete, tree.path.join(" ")], ["first", true, moves]);
  assert.deepEqual(tree.mainLine.slice(8), line);
  assert.deepEqual(tree.children, line.slice(0, 1));
  assert.equal(solver.solveTree(game("gomoku", moves), "fours").tree, null);
  assert.equal(solver.solveTree(game("tictactoe", "b2 b1 a1")).result, "first");
  assert.equal(solver.solveTree(game("gomoku"), null, null, { nodes: 100 }).result, "unknown");
});

test("searches that could never finish end at their time, or when told to", () => {
  for (const rules of ["gomoku", "connect6", "19x19,k=5,misere", "200x200,k=5,gravity", "1024x1024,k=7,wrap"]) {
    assert.equal(new Solver().solve(game(rules), { time: 0.05 }).result, "unknown", rules);
    const position = game(rules);
    position.play(new Engine().search(position, { time: 0.05 }).best);
  }
  let asked = 0;
  const limits = { time: Infinity, stopWhen: () => ++asked > 20 };
  assert.equal(new Solver().solve(game("gomoku"), limits).result, "unknown");
  asked = 0;
  assert.ok(new Engine().search(game("gomoku", "h8 i9"), limits).nodes > 0);
});

test("a game that is too long for the stack is unknown, and a shorter one is solved", () => {
  const results = ["1x100", "1x1000"].map((size) => new Solver().solve(game(`${size},k=3,gravity,misere`), { time: Infinity }).result);
  assert.deepEqual(results, ["draw", "unknown"]);
});

test("every level takes a win in one", () => {
  for (const level of levels()) {
    assert.equal(new Engine({ level }).search(game("connect4", "1 2 1 2 1 2")).best, "a4", level);
  }
  assert.equal(new Engine({ level: 2 }).level, "easy");
  assert.throws(() => new Engine().search(game("2x1,k=1", "a1")), /already over/);
});

test("with no seed, the games vary", () => {
  const moves = () => {
    const [engine, position] = [new Engine({ level: 1 }), game("gomoku")];
    while (!position.done) position.play(engine.search(position, { nodes: 100 }).best);
    return position.moves.join();
  };
  assert.equal(new Set([moves(), moves(), moves()]).size, 3);
});

test("a stop signal alone is a limit", () => {
  const end = Date.now() + 1500;
  new Engine().search(game("gomoku", "h8 i9"), { stopWhen: () => Date.now() >= end });
  assert.ok(Date.now() >= end);
});

test("an async stop signal is refused", () => {
  for (const search of [(limits) => new Engine().search(game("gomoku", "h8 i9"), limits), (limits) => new Solver().solve(game("gomoku"), limits)]) {
    assert.throws(() => search({ stopWhen: async () => false }), /stopWhen cannot be async/);
  }
});

test("a seed gives the native engine's games", async () => {
  const native = startNative("dev");
  try {
    for (const [rules, level] of [["gomoku", "beginner"], ["renju", "full"], ["connect4", "medium"], ["9x9,k=4,wrap", "easy"]]) {
      const position = game(rules);
      while (!position.done && position.moves.length < 10) {
        const search = { rules, level, seed: 7 + position.moves.length, nodes: 2000, moves: position.moves };
        const [ours, theirs] = [searchInWasm(search), await native.search(search)];
        assert.deepEqual([ours.best, ours.nodes], [theirs.best, theirs.nodes], JSON.stringify(search));
        position.play(ours.best);
      }
    }
  } finally {
    native.close();
  }
});

test("analysis reports each depth, and a callback that throws ends it", () => {
  const [engine, position, depths] = [new Engine(), game("gomoku", "h8"), []];
  const best = engine.analyse(position, 3, { depth: 3, onDepth: ([{ depth }]) => depths.push(depth) });
  assert.deepEqual([best.length, depths], [3, [1, 2, 3]]);
  assert.throws(() => engine.analyse(position, 1, { time: Infinity, onDepth: () => assert.fail("ours") }), /ours/);
  assert.throws(() => engine.analyse(position, 1, { time: Infinity, onDepth: () => engine.search(position) }), /middle of another/);
  assert.throws(() => engine.analyse(position, 1, { time: Infinity, onDepth: () => position.play("a1") }), Error);
  position.play(engine.search(position, { nodes: 100 }).best);
});

test("a review finds the losing move, and goes into SGF", () => {
  const [record] = read("(;RU[tictactoe]PB[Ann];B[bb];W[bc];B[ac])");
  const done = [];
  const review = new Engine().review(record.toGame(), { onMove: (count) => done.push(count) });
  const { number, move, before, after, proved, label } = review.moves[1];
  assert.deepEqual([number, move, before, after, proved, label, done], [2, "b1", 0.5, 0, true, "blunder", [1, 2, 3]]);
  assert.deepEqual(review.moves.map(({ turningPoint }) => turningPoint), [false, true, false]);
  assert.match(record.withReview(review).write("sgf").text, /Ann.*Blunder/s);
  assert.throws(() => record.at(1).withReview(review), /another game/);
  assert.throws(() => new Engine().review(record.toGame(), { stopWhen: () => true }), /stopped/);
});

test("the engine plays both seats of swap2", () => {
  const [engine, opening] = [new Engine(), new Game("standard", { opening: "swap2" })];
  for (const cell of engine.proposeOpening(opening, opening.stonesToPlace, { nodes: 5000 })) opening.play(cell);
  opening.choose(engine.chooseColour(opening, { nodes: 5000 }));
  assert.notEqual(opening.colour("opener"), null);
});
