import assert from "node:assert/strict";
import { PHONE, SIZES, link, startBrowser } from "./browser.js";

const pageTest = await startBrowser();
const LOST = "b2 b1 a1 c3 a3 a2 c1";

for (const [size, device] of SIZES) {
  pageTest(`${size}: other moves are tried without losing the game`, async (visit) => {
    const tab = await visit(link("tictactoe", LOST));
    await tab.press("First position", "Next move");
    await tab.play("c3 a3");
    await tab.reload();
    assert.equal(await tab.cellsThatSay("last move"), "a3");
    await tab.press("Back to the game");
    assert.deepEqual([await tab.cellsThatSay("next move A"), await tab.cellsThatSay("next move B")], ["b1", "c3"]);
    await tab.play("a2");
    await tab.hit(tab.step("c1"));
    await tab.reload();
    assert.equal(await tab.moves(), "b2 b1 (c3 a3) (a2) a1 c3 a3 a2 c1");
  }, { device });

  pageTest(`${size}: a review leads to the move that lost, and is kept`, async (visit) => {
    const tab = await visit(link("tictactoe", LOST));
    await tab.card("Review");
    await tab.press("Review", /2\. O’s b1 was a blunder, and the point of no return/);
    await tab.sees("#detail", "Move 1 of 7. The game went b1 here");
    await tab.press("Last position");
    await tab.reload();
    await tab.card("Review");
    await tab.hit(tab.page.locator("#chart .moment"));
    assert.match(await tab.cellsThatSay("suggested"), /^[ac][13]$/);
  }, { device });

  pageTest(`${size}: a position is set up, checked and solved`, async (visit) => {
    const tab = await visit(link("tictactoe", "b2"));
    await tab.press("Set up", "Clear");
    await tab.play("a1 b1 c1");
    await tab.hit(tab.page.locator("#tools").getByRole("button", { name: "O", exact: true }));
    await tab.play("a2 b2 c2");
    await tab.sees("#detail", "Both sides have won");
    assert.ok(await tab.button("Study it").isDisabled());
    await tab.press("Erase");
    await tab.play("c1 c2");
    await tab.reload();
    await tab.press("Study it");
    await tab.card("Analysis");
    await tab.press("Analyse");
    await tab.sees("#verdict", "Solved exactly for X");
    assert.equal(await tab.cellsThatSay("X would win here, a proved win in 1 stone"), "c1");
    assert.equal(await tab.cellsThatSay("O would win here"), "c2");
    assert.equal(await tab.cellsThatSay("a proved loss in 2 stones"), "a3 b3 c3");
    await tab.sees("#analyse", "Hide analysis");
  }, { device });
}

pageTest("analysis follows the position, and can be stopped", async (visit) => {
  const tab = await visit(link("gomoku", "h8 i9"));
  await tab.press("Study", "Analyse");
  await tab.sees("#candidates", "About");
  const left = await tab.page.evaluate(() => {
    document.querySelector("#back").click();
    return document.querySelectorAll(".value, #candidates li").length;
  });
  assert.equal(left, 0);
  await tab.sees("#verdict", "White’s expected score");
  await tab.press("Stop analysis");
  const shown = await tab.page.locator("#analysis-card").textContent();
  await tab.page.waitForTimeout(1000);
  assert.match(shown, /Stopped, at depth/);
  assert.equal(await tab.page.locator("#analysis-card").textContent(), shown);
});

pageTest("a forced win on a large board is shown as proved", async (visit) => {
  const tab = await visit(link("renju", "h8 a1 i8 a3 j8 a5"));
  await tab.press("Study", "Analyse");
  await tab.sees("#candidates", "A proved win in 3 stones");
});

pageTest("a file's variations and comments are shown, edited, and kept through a reload and SGF", async (visit) => {
  const tab = await visit();
  await tab.open("(;RU[renju]GC[A lesson];B[hh]C[The centre](;W[hg];B[gg])(;W[ig]C[Indirect](;B[jf])(;B[ii]LB[aa:A])))");
  assert.equal(await tab.moves(), "h8 h9 (i9 j10 (i7)) g9");
  await tab.sees("#facts", "Comment: A lesson");
  await tab.sees("#moves [data-step=i9] + .comment", "Indirect");

  await tab.hit(tab.step("j10"));
  await tab.page.keyboard.press("ArrowDown");
  await tab.page.getByLabel("Comment").fill("Sharper");
  await tab.reload();
  assert.equal(await tab.page.getByLabel("Comment").inputValue(), "Sharper");
  await tab.press("Make main line");
  assert.equal(await tab.moves(), "h8 i9 (h9 g9) i7 (j10)");

  await tab.hit(tab.step("h9"));
  await tab.press("Delete");
  assert.equal(await tab.moves(), "h8 i9 i7 (j10)");
  await tab.press("Undo");
  await tab.hit(tab.step("h8"));
  await tab.page.getByLabel("Comment").clear();
  const sgf = await tab.sgf();
  assert.match(sgf, /GC\[A lesson\].*LB\[aa:A\]/s);

  await tab.clearStorage();
  const other = await visit();
  await other.open(sgf);
  assert.equal(await other.moves(), "h8 i9 (h9 g9) i7 (j10)");
  assert.deepEqual(await other.page.locator(".comment").allTextContents(), ["Indirect", "Sharper"]);
});

pageTest("moves that are entered on an empty board are the game", async (visit) => {
  const tab = await visit(link("gomoku"));
  await tab.press("Study");
  await tab.play("h8 i9");
  await tab.press("Play");
  await tab.play("j10");
  await tab.press("Study");
  await tab.play("a1");
  assert.equal(await tab.moves(), "h8 i9 j10 (a1)");
});

pageTest("a large tree is folded, and the list follows the current move", async (visit) => {
  const tab = await visit();
  const points = [..."abcdefg"].flatMap((col) => [..."abcdefghijklmno"].map((row) => col + row));
  await tab.open(`(;RU[gomoku];B[hh]${points.map((point) => `(;W[${point}];B[oo];W[no];B[mm];W[ll])`).join("")})`);
  assert.equal(await tab.step("l4").count(), 1);
  await tab.press("First position", "Next move");
  await tab.play("g1");
  assert.equal(await tab.step("l4").count(), 2);
  const [list, current] = [await tab.page.locator("#moves").boundingBox(), await tab.step("g1").boundingBox()];
  assert.ok(current.y >= list.y && current.y + current.height <= list.y + list.height + 1);
});

pageTest("each mark of the chart leads to its own move, however close they are", async (visit) => {
  const wander = "a1 o1 a3 o3 a5 o5 a7 o7 a9 o9 a11 o11 a13 o13 a15 o15 c1 m1 c3 m3 c5 m5 c13 m13 c15 m15 e1 k1 e15 k15";
  const moves = `${wander} h8 g1 i8 i1`.split(" ");
  const tab = await visit(link("gomoku", moves.join(" ")));
  const [[key, text]] = await tab.page.evaluate(() => Object.entries(localStorage).filter(([name]) => name.includes(".game.")));
  const reviewed = moves.map((move, index) => (
    { number: index + 1, player: index % 2 ? "second" : "first", move, best: "h7", before: 0.5, after: 0.2, proved: false, label: index > 30 ? "mistake" : null }
  ));
  await tab.page.evaluate((entry) => localStorage.setItem(...entry), [key, JSON.stringify({ ...JSON.parse(text), review: { line: moves, moves: reviewed } })]);
  await tab.reload();
  await tab.press("Study");
  await tab.card("Review");
  for (const number of [32, 33, 34]) {
    await tab.hit(tab.page.locator(`#chart [data-number="${number}"]`));
    await tab.sees("#detail", `Move ${number - 1} of 34`);
  }
});

pageTest("Set up drops discs, takes the game's position, and names the sides as the board does", async (visit) => {
  const tab = await visit(link("connect4", "d1 d2 d3"));
  await tab.press("Set up");
  await tab.play("a6 a5 d1");
  assert.deepEqual([await tab.cellsThatSay("Red"), await tab.cellsThatSay("Yellow")], ["a1 a2 d2", "d1"]);
  await tab.play("a6 a5");
  await tab.hit(tab.page.locator("#movers").getByRole("button", { name: "Red" }));
  await tab.sees("#detail", "Red completed a run");
  await tab.press("Study", "Previous move", "Set up");
  assert.equal(await tab.cellsThatSay("Red"), "a1 a2 a3 a4 d2");
  await tab.press("Take the game’s position");
  assert.deepEqual([await tab.cellsThatSay("Red"), await tab.cellsThatSay("Yellow")], ["d1", "d2"]);
});

pageTest("on a phone, the analysis and the board are in sight together", async (visit) => {
  const tab = await visit(link("gomoku", "h8 i9"));
  await tab.press("Study");
  await tab.card("Analysis");
  await tab.press("Analyse");
  await tab.sees("#candidates li:nth-child(5)", "About");
  const [board, rows] = [await tab.page.locator("#board").boundingBox(), await tab.page.locator("#candidates").boundingBox()];
  assert.ok(board.y >= 0 && rows.y >= board.y + board.height && rows.y + rows.height <= PHONE.viewport.height + 1);
}, { device: PHONE });

pageTest("a VCF or a VCT is found, and can be stepped through", async (visit) => {
  const tab = await visit(link("renju", "h8 a1 i8 a15 j9 o15 j10 o1"));
  await tab.press("Study", "Find VCF");
  await tab.sees(".notice", "Black has no win by continuous fours");
  await tab.press("Find VCT");
  await tab.sees("#moves .comment", /Black wins by continuous threats, in \d+ stones/);
  const defences = (await tab.cellsThatSay("next move")).split(" ");
  assert.ok(defences.length > 1);
  await tab.play(defences.at(-1));
  await tab.press("Last position");
  await tab.sees("#headline", "Black wins");
  await tab.reload();
  assert.match(await tab.moves(), /^h8 a1 i8 a15 j9 o15 j10 o1 \(.*\(.*\)$/);
});

pageTest("a hint, a move and the analysis say what a move does", async (visit) => {
  const tab = await visit(link("gomoku", "h8 g8 i8 a1 j8 a3 k8"));
  await tab.press("Hint");
  await tab.sees("#detail", "Hint: l8, which blocks a four.");
  await tab.press("Study");
  await tab.sees("#detail", "Black played k8, which makes a four.");
  await tab.press("Analyse");
  await tab.sees("#candidates li", /^l8.*blocks a four/);
});

pageTest("Connect Four is exact from its first move, with a book that only it fetches and that is then kept", async (visit, context) => {
  const books = [];
  context.on("request", (request) => request.url().endsWith(".book") && books.push(request));
  const tab = await visit();
  await tab.play("h8");
  await tab.sees("#detail", "White played");
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  assert.equal(books.length, 0);

  await tab.newGame("Connect Four", { level: "" });
  await tab.press("Study");
  for (const isOffline of [false, true]) {
    await context.setOffline(isOffline);
    await tab.reload();
    await tab.press("Analyse");
    await tab.sees("#verdict", "Solved exactly for Red");
    await tab.sees("#candidates li", /^d1A proved win in 41 stones/);
  }
});
