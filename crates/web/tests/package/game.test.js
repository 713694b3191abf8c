import assert from "node:assert/strict";
import { test } from "node:test";
import init, { Game, read } from "kinarow";
import initJudge, * as judge from "kinarow/judge";

const early = [() => new Game("renju"), () => judge.GameTree.fromJSON("{}"), () => read("")].map((call) => {
  try {
    return call();
  } catch (error) {
    return error.message;
  }
});

await init();
await initJudge();

for (const [name, Class] of [["kinarow", Game], ["kinarow/judge", judge.Game]]) {
  const game = (rules, moves) => new Class(rules, { moves: moves.split(" ") });

  test(`${name} explains a move without playing it`, () => {
    const four = game("gomoku", "h8 g8 i8 a1 j8 a3 k8");
    assert.deepEqual(four.explain("l8"), {
      wins: false, loses: false, foul: null, makes: [], forks: false, blocksFork: false,
      blocks: [{ shape: "four", missing: 1, points: ["l8"] }], text: "blocks a four",
    });
    assert.throws(() => four.explain("h8"), /h8/);
    assert.equal(four.moves.length, 7);
  });

  test(`${name} judges with the values of judge --json`, () => {
    const won = game("tictactoe", "a1 a2 b2 a3 c3");
    assert.deepEqual([won.result, won.reason, won.lines, won.forbidden, won.done], ["first", "line", [["a1", "b2", "c3"]], null, true]);
    assert.equal(
      JSON.stringify(game("renju", "h8 a1 i8 a3 j9 a5 j10 a7").summary),
      '{"rules":"renju,15x15","moves":8,"result":"ongoing","reason":null,"lines":[],"forbidden":{"j8":"double-three"}}',
    );
    assert.deepEqual(game("5x5,k=3,wrap", "e1 c3 a1 c4 b1").lines, [["e1", "a1", "b1"]]);
    assert.deepEqual(game("connect4", "1 2 a b 1").winning, { first: ["a4"], second: [] });
  });

  test(`${name} refuses a move with its cause, and changes nothing`, () => {
    const refused = game("gomoku", "h8");
    for (const [move, cause] of [["h8", /already taken/], ["z99", /off the board/], ["pass", /only under renju/], ["?", /not a move/], [7, /must be a string/]]) {
      assert.throws(() => refused.play(move), cause);
    }
    refused.play("i9");
    assert.deepEqual(refused.moves, ["h8", "i9"]);
  });
}

test("a call before init says so", () => {
  for (const message of early) assert.match(message, /await init\(\)/);
});

test("kinarow/judge has only the games", () => {
  assert.deepEqual(Object.keys(judge), ["Game", "GameTree", "LineGame", "default", "initSync"]);
});

test("a game tells what a board needs for drawing", () => {
  const game = new Game("3x2,k=3,gravity,stones=2", { moves: ["a", "a", "c"] });
  assert.deepEqual(game.cells, [["a2", "b2", "c2"], ["a1", "b1", "c1"]]);
  assert.deepEqual(game.stones, { first: ["a1"], second: ["c1", "a2"] });
  assert.deepEqual([game.lastTurn, game.legalCells, game.toMove, game.stonesLeft], [["a2", "c1"], ["b1", "c2"], "first", 2]);
  assert.equal(game.brief(["Red", "Yellow"]), "Red to move");
});

test("undo and redo give the move, and a copy goes its own way", () => {
  const game = new Game("renju", { moves: ["h8", "pass"] });
  const copy = game.copy();
  assert.deepEqual([game.undo(), game.undo(), game.undo(), game.redo()], ["pass", "h8", null, "h8"]);
  assert.deepEqual([game.moves, copy.moves, copy.redo()], [["h8"], ["h8", "pass"], null]);
});

test("a start is checked", () => {
  assert.equal(new Game("tictactoe", { start: { second: ["b2"], toMove: "second" } }).toMove, "second");
  assert.throws(() => new Game("tictactoe", { start: { second: ["b2"] } }), /fit no turn order/);
  assert.throws(() => new Game("connect4", { start: { first: ["a2"] } }), /floating/);
  assert.throws(() => new Game("gomoku", { moves: ["h8", "h8"] }), /move 2: h8 is already taken/);
  assert.throws(() => new Game("gomoku", { move: [] }), /`move` has no place in the options/);
  assert.throws(() => new Game("1025x3,k=3"), /sides go up to 1024/);
});

test("swap2's choices are steps of the game", () => {
  const game = new Game("standard", { opening: "swap2", moves: ["c3", "d5", "f4"] });
  assert.deepEqual([game.seatToAct, game.choices, game.colour("opener")], ["other", ["black", "white", "place"], null]);
  assert.throws(() => game.play("h8"), /must be chosen first/);
  game.choose("place");
  assert.equal(game.stonesToPlace, 2);
  game.play("h8");
  game.play("h9");
  game.choose("white");
  assert.deepEqual([game.colour("opener"), game.seatToAct], ["second", "opener"]);
  assert.deepEqual([game.undo(), game.undo(), game.undo(), game.undo(), game.redo()], ["white", "h9", "h8", "place", "place"]);
  assert.throws(() => new Game("standard", { opening: "swap2", choices: ["black"] }), /no such choice/);
});
