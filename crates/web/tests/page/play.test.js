import assert from "node:assert/strict";
import { PHONE, SIZES, link, startBrowser } from "./browser.js";

const pageTest = await startBrowser();

for (const [size, device] of SIZES) {
  pageTest(`${size}: it opens ready to play, with undo, redo and a hint`, async (visit) => {
    const tab = await visit();
    await tab.play("h8");
    await tab.sees("#detail", "White played");
    const moves = await tab.moves();
    assert.equal(await tab.cellsThatSay("last move"), moves.split(" ")[1]);
    await tab.press("Undo");
    assert.equal(await tab.cellsThatSay("Black"), "");
    await tab.press("Redo", "Hint");
    await tab.sees("#detail", "Hint: ");
    assert.deepEqual([await tab.moves(), await tab.cellsThatSay("Black")], [moves, "h8"]);
    assert.match(await tab.cellsThatSay("suggested"), /^[a-o]\d+$/);
  }, { device });

  pageTest(`${size}: every preset can be played, and the board fits the window`, async (visit) => {
    const tab = await visit();
    const looks = { Gomoku: "wood", "Connect Four": "frame", "Tic-tac-toe": "paper", Standard: "wood", Renju: "wood", Omok: "wood", Caro: "wood", Connect6: "wood" };
    for (const [title, look] of Object.entries(looks)) {
      await tab.newGame(title, { level: "easy", seat: "opener" });
      await tab.sees("#headline", "Your turn");
      assert.equal(await tab.page.textContent("#game-title"), title);
      const { x, y, width, height } = await tab.page.locator(`#board.${look}`).boundingBox();
      assert.ok(x >= 0 && x + width <= device.viewport.width && y + height <= device.viewport.height, title);
    }
    for (const mode of ["Study", "Set up", "Play"]) {
      await tab.press(mode);
      assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), device.viewport.width, mode);
    }
  }, { device });
}

pageTest("a finger aims first on a large board, so a slip costs nothing", async (visit) => {
  const tab = await visit(link("standard"));
  for (const cell of ["g8", "h8"]) await tab.cell(cell).tap();
  assert.equal(await tab.moves(), "");
  await tab.cell("h8").tap();
  await tab.cell("i9").tap();
  await tab.hit(tab.button("Play i9"), "tap");
  assert.equal(await tab.moves(), "h8 i9");

  const small = await visit(link("connect4"));
  await small.cell("d6").tap();
  assert.equal(await small.moves(), "d1");
}, { device: PHONE });

pageTest("the keyboard alone plays a game, and each move is announced", async (visit) => {
  const { page } = await visit(link("tictactoe"));
  while (await page.evaluate(() => document.activeElement.role !== "gridcell")) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.match(await page.getByRole("log").textContent(), /X played b2\. O to move/);
  for (const key of "ArrowUp Enter ArrowLeft Space ArrowDown Enter u r End ArrowDown Enter".split(" ")) await page.keyboard.press(key);
  assert.match(await page.getByRole("log").textContent(), /X played c1\. X wins\. 3 in a row, from a3 to c1/);
});

pageTest("rules of one's own, with a winning line across a seam", async (visit) => {
  const tab = await visit();
  await tab.press("New game");
  await tab.page.getByRole("radio", { name: /Your own/ }).check();
  for (const width of ["33", "5000", "-3", "2.5", ""]) {
    await tab.page.getByLabel("Width").fill(width);
    await tab.sees("#new-error", "The width must be a whole number from 1 to 32.");
  }
  await tab.page.getByLabel("Width").fill("8");
  await tab.page.getByLabel("In a row", { exact: true }).fill("10");
  await tab.sees("#new-rules", "Nobody can win");
  await tab.page.getByLabel("In a row", { exact: true }).fill("3");
  await tab.page.getByLabel("(wrap)").check();
  await tab.page.getByLabel("Opponent").selectOption("");
  await tab.press("Start");
  await tab.play("h2 d4 a2 d6 b2");
  await tab.sees("#headline", "Black wins");
  assert.equal(await tab.cellsThatSay("in the line"), "a2 b2 h2");
  assert.equal(await tab.page.locator(".win-band").getAttribute("d"), "M750 750h0l100 0M-50 750l100 0l100 0");
});

pageTest("a forbidden point is marked, asks once more, and loses", async (visit) => {
  const tab = await visit(link("renju", "h8 a1 i8 a3 j9 a5 j10 a7"));
  assert.equal(await tab.cellsThatSay("forbidden: double-three"), "j8");
  await tab.press("Pass", "Undo");
  await tab.play("j8");
  await tab.press("Play j8 and lose");
  await tab.sees("#status", /White wins.*j8 is forbidden/);
});

pageTest("the engine's answer to a position that was taken back never arrives", async (visit) => {
  const tab = await visit();
  await tab.newGame("Gomoku", { level: "full" });
  await tab.play("a1");
  await tab.page.keyboard.press("u");
  await tab.page.selectOption("#seat-other select", "");
  await tab.play("o15");
  await tab.page.waitForTimeout(2000);
  assert.equal(await tab.moves(), "o15");
});

pageTest("a resignation ends the game, is saved, and can be taken back", async (visit) => {
  const tab = await visit();
  await tab.play("h8");
  await tab.sees("#detail", "White played");
  await tab.press("Resign");
  await tab.reload();
  await tab.sees("#status", /The engine wins.*White wins by resignation/);
  assert.match(await tab.sgf(), /PW\[kinarow\].*RE\[W\+R/);
  await tab.press("Undo");
  await tab.sees("#headline", "Your turn");
  assert.match(await tab.moves(), /^h8 \w+$/);
});

pageTest("the engine moves when it is handed a seat during a hint", async (visit) => {
  const tab = await visit(link("gomoku", "h8"));
  await tab.page.evaluate(() => {
    document.querySelector("#hint").click();
    const select = document.querySelector("#seat-other select");
    select.value = "full";
    select.dispatchEvent(new Event("change"));
  });
  await tab.sees("#detail", "White played");
});

pageTest("a search that fails says why, and can be tried again", async (visit, context) => {
  await context.route("**/engine_bg.wasm", (route) => route.abort());
  const tab = await visit();
  await tab.press("Hint");
  await tab.sees("[role=alert]", /hint failed: a part of the page could not be downloaded.*Try again/);
  await tab.press("Dismiss");
  await tab.play("h8");
  await tab.sees("#headline", "The engine has failed");

  await context.unrouteAll();
  await tab.page.evaluate(() => {
    const Real = Worker;
    window.Worker = function () {
      window.Worker = Real;
      return new Real(URL.createObjectURL(new Blob(["throw null"], { type: "text/javascript" })));
    };
  });
  await tab.press("Try again");
  await tab.sees("#detail", "Its worker has stopped");
  await tab.press("Try again");
  await tab.sees("#detail", "White played");
  assert.equal(await tab.page.locator(".notice").count(), 0);
}, { device: { serviceWorkers: "block" }, mayFail: true });

pageTest("the keyboard's focus is never dropped", async (visit) => {
  const tab = await visit(link("tictactoe", "a1 a2 b1 b2"));
  const enter = async (name) => {
    await tab.button(name).press("Enter");
    return tab.page.evaluate(() => document.activeElement.dataset.cell ?? document.activeElement.id);
  };
  await tab.play("c1");
  assert.equal(await enter("Play again"), "b2");
  await tab.play("a1");
  assert.equal(await enter("Undo"), "undo");
  await tab.newGame("Gomoku", { level: "", opening: "swap2" });
  await tab.play("c3 d5 f4");
  assert.equal(await enter("Take Black"), "h8");
});

pageTest("Connect6 says when a second stone is due, and its hint has both", async (visit) => {
  const tab = await visit(link("connect6", "j10"));
  await tab.sees("#detail", "Place 2 stones");
  await tab.press("Hint");
  await tab.sees("#detail", /Hint: \w+, then \w+[.,]/);
  assert.equal((await tab.cellsThatSay("suggested")).split(" ").length, 2);
  await tab.play("a1");
  await tab.sees("#detail", "White played a1. Place 1 more stone.");
});

pageTest("a preset keeps its name on another board, and New game keeps the opponent", async (visit) => {
  const tab = await visit(link("gomoku,20x20"));
  await tab.sees("#game-title", "Gomoku on 20×20");
  for (const level of ["", "hard"]) {
    await tab.newGame("Tic-tac-toe", { level });
    await tab.reload();
    await tab.press("New game");
    assert.equal(await tab.page.inputValue("#new-form [name=level]"), level);
    await tab.press("Close");
  }
});
