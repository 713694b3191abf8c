import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import init, { Engine, Game, GameRecord, GameTree, Review, read } from "kinarow";

await init();

const SGF = "(;RU[renju]PB[Ann]PC[Tartu]RE[W+T];B[hh]C[centre](;W[aa])(;W[bb]LB[aa:A]))";

test("a tree is edited at its cursor", () => {
  const tree = new GameTree("renju");
  for (const step of ["h8", "i9"]) tree.play(step);
  tree.back();
  tree.play("h9");
  tree.comment = "the direct opening";
  assert.deepEqual([tree.path, tree.mainLine, tree.toGame().moves], [["h8", "h9"], ["h8", "i9"], ["h8", "h9"]]);
  tree.promote();
  tree.back();
  assert.deepEqual(tree.children, ["h9", "i9"]);
  assert.throws(() => tree.play("h8"), /already taken/);
  tree.play("i9");
  assert.deepEqual([tree.delete(), tree.children], ["i9", ["h9"]]);
  assert.deepEqual(tree.line(["h8"]).map(({ step, number, comment }) => [step, number, comment]), [["h8", 1, null], ["h9", 2, "the direct opening"]]);
});

test("a record gives its tree and takes it back, with its ending and other properties", () => {
  const [record] = read(SGF);
  const tree = record.tree();
  assert.deepEqual([record.claim, record.endedBy, tree.path, tree.mainLine], ["second", "time", [], ["h8", "a15"]]);
  tree.goTo(["h8", "c3"]);
  assert.match(record.withTree(tree).write("sgf").text, /^(?=.*PC\[Tartu\])(?=.*RE\[W\+T).*C\[centre\].*LB\[aa:A\].*W\[cm\]/s);
  const own = new GameRecord(tree, { names: ["Bob", null] });
  assert.deepEqual([own.names, own.endedBy, own.moves, own.tree().line(["h8"])[0].children], [["Bob", null], "time", ["h8", "a15"], ["a15", "b14", "c3"]]);
  assert.equal(new GameRecord(new Game("renju"), { claim: "draw", endedBy: "agreement" }).endedBy, "agreement");
  assert.throws(() => new GameRecord(tree, { endedBy: "time" }), /needs a claim/);
  assert.throws(() => record.withTree(new GameTree("gomoku")), /start/);
});

function storable() {
  const game = new Game("tictactoe", { start: { second: ["b2"], toMove: "second" }, moves: ["a1", "a2", "c3"] });
  game.undo();
  const [record] = read(SGF);
  const tree = record.tree();
  tree.goTo(["h8", "b14"]);
  return { game, tree, record, review: new Engine().review(game) };
}

function assertWhole({ game, tree, record, review }) {
  const [ownGame, ownTree, ownRecord, ownReview] = [Game.fromJSON(game), GameTree.fromJSON(tree), GameRecord.fromJSON(record), Review.fromJSON(review)];
  assert.deepEqual([ownGame.start.second, ownGame.moves, ownGame.redo()], [["b2"], ["a1", "a2"], "c3"]);
  assert.deepEqual([ownTree.path, ownTree.line([])[1].comment, ownTree.line([])[2].ending], [["h8", "b14"], "centre", { claim: "second", endedBy: "time" }]);
  assert.equal(ownRecord.write("sgf").text, read(SGF).next().value.write("sgf").text);
  assert.deepEqual(ownReview.moves.map(({ move, after, turningPoint }) => [move, after, turningPoint]), [["a1", 1, false], ["a2", 0, false]]);
  assert.match(ownReview.sgf, /AW\[bb\].*W\[ac\];B\[ab\]/s);
}

test("JSON.stringify of a game, a tree, a record and a review comes back whole", () => {
  const things = storable();
  assertWhole(JSON.parse(JSON.stringify(things)));
  assertWhole(Object.fromEntries(Object.entries(things).map(([name, thing]) => [name, JSON.stringify(thing)])));
  assert.deepEqual(Review.fromJSON(things.review.toJSON()).moves, things.review.moves);
});

test("what version 1 of each stored still comes back", () => {
  assertWhole(JSON.parse(readFileSync(new URL("../saved/package-1.json", import.meta.url), "utf8")));
});

test("stored data that is damaged or newer is refused", () => {
  const { game, tree, record, review } = JSON.parse(JSON.stringify(storable()));
  for (const [Class, stored] of [[Game, game], [GameTree, tree], [GameRecord, record], [Review, review]]) {
    assert.throws(() => Class.fromJSON({ ...stored, version: 99 }), /newer kinarow/);
    assert.throws(() => Class.fromJSON(JSON.stringify(stored).replaceAll(/"(a1|h8)"/g, '"z99"')), /off the board/);
  }
  assert.throws(() => Review.fromJSON({ ...review, moves: review.moves.slice(1) }), /another game/);
  assert.throws(() => Game.fromJSON(structuredClone(new Game("renju"))), /pass what its toJSON/);
});

test("a game reaches a worker with its set-up stones", async () => {
  const program = `
    const { parentPort, workerData } = require("node:worker_threads");
    import(workerData.url).then(async ({ default: init, Game }) => {
      await init();
      parentPort.postMessage(Game.fromJSON(workerData.game).stones);
    });`;
  const { game } = storable();
  const worker = new Worker(program, { eval: true, workerData: { url: import.meta.resolve("kinarow/judge"), game: game.toJSON() } });
  assert.deepEqual(await once(worker, "message"), [game.stones]);
});

for (const opening of ["swap2", "soosyrv-8", "taraguchi-10"]) {
  test(`the engine plays both seats of ${opening}, and every step goes through SGF and JSON`, () => {
    const [engine, game] = [new Engine({ seed: 1 }), new Game("renju", { opening })];
    while (game.isInOpening) {
      for (const step of engine.nextSteps(game, { nodes: 3000 })) {
        game.play(step);
        const [record] = read(new GameRecord(game).write("sgf").text);
        assert.deepEqual([record.toGame().path, Game.fromJSON(game.toJSON()).seatToAct], [game.path, game.seatToAct]);
      }
    }
    assert.deepEqual([game.colour("opener"), game.colour("other")].sort(), ["first", "second"]);
  });
}
