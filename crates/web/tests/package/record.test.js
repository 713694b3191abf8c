import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, { Game, GameRecord, read } from "kinarow";

await init();

test("a file is read from bytes or text, and written in another format", () => {
  const bytes = readFileSync(new URL("../../../cli/samples/gomoku.psq", import.meta.url));
  for (const content of [bytes, new Uint8Array(bytes).buffer, bytes.toString()]) {
    const [record] = read(content);
    assert.equal(record.toGame().result, "first");
    assert.deepEqual(record.at(2).write("moves"), { text: "h8 h9\n", losses: record.write("moves").losses });
    assert.ok(record.write("moves").losses.includes("the players' names"));
  }
});

test("a record keeps its facts and its opening through SGF", () => {
  const game = new Game("standard", { opening: "swap2", moves: ["c3", "d5", "f4"], choices: ["black"] });
  const facts = { names: ["René", null], event: "Club night", date: "2024", claim: "second" };
  const [back] = read(new GameRecord(game, facts).write("sgf").text);
  assert.deepEqual({ names: back.names, event: back.event, date: back.date, claim: back.claim }, facts);
  assert.equal(back.toGame().colour("opener"), "second");
});

test("playing on keeps a file's comments, and what was left as a variation", () => {
  const [record] = read("(;B[hh]C[centre];W[aa])");
  const game = record.toGame();
  game.undo();
  game.play("i8");
  assert.match(record.withGame(game).write("sgf").text, /C\[centre\]\s*\(;W\[ih\]\)\s*\(;W\[aa\]\)/);
  assert.throws(() => record.withGame(new Game("renju")), /other rules/);
});

test("a bad game is thrown or reported, and those after it still come", () => {
  const [text, rules] = ["44\n4?\n45\n", "connect4"];
  const reader = read(text, { rules });
  reader.next();
  assert.throws(() => reader.next(), { game: 2, line: 2, remedy: null });
  assert.deepEqual([...reader].map(({ moves }) => moves), [["d1", "e1"]]);

  const errors = [];
  assert.equal([...read(text, { rules, onError: ({ game }) => errors.push(game) })].length, 2);
  assert.deepEqual(errors, [2]);
  assert.throws(() => [...read("h8 i9")], { remedy: "rules" });
});

test("the reader's options reach it", () => {
  const moves = (text, options) => read(text, options).next().value.moves;
  assert.deepEqual(moves("0 1", { rules: "connect4", columnsFrom: 0 }), ["a1", "b1"]);
  assert.deepEqual(moves("j8", { rules: "gomoku", skipI: true }), ["i8"]);
  assert.deepEqual(moves("4", { rules: "connect4", blocked: ["d1"] }), ["d2"]);
  assert.deepEqual(moves("0", { rules: "tictactoe", format: "actions" }), ["a3"]);
  const picture = `${".......\n".repeat(5)}RY.....`;
  assert.deepEqual(read(picture, { rules: "connect4", first: "yellow" }).next().value.start.first, ["b1"]);
});

test("names stay text in a drawing", () => {
  const drawing = new GameRecord(new Game("tictactoe"), { names: ["<img onerror>", null] }).toSvg();
  assert.match(drawing, /^<svg .*&lt;img onerror&gt;/s);
});

test("past the limits, a file or a game is refused", () => {
  assert.throws(() => read(new Uint8Array(65 << 20)), /at most 64 MiB/);
  assert.throws(() => [...read(`(;C[${"x".repeat(5 << 20)}])`)], /limit of 4 MiB/);
  assert.throws(() => [...read("Piskvorky 2000x2000, 11:11, 0\n1,1,0\n")], /sides go up to 1024/);
});

test("a RenLib library is read from its bytes", () => {
  const [record] = read(Uint8Array.of(0x78, 0, 0x78, 0xc0, 0x68, 0xc0, 0x69, 0x40));
  assert.match(record.write("sgf").text, /;B\[hh\]\n\(;W\[hg\]\)\n\(;W\[ig\]\)/);
  assert.match(record.warnings[0], /h8 h8/);
});
