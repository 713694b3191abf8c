import assert from "node:assert/strict";
import { DESKTOP, PHONE, link, startBrowser } from "./browser.js";

const pageTest = await startBrowser();

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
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
      await tab.sees("#game-title", title);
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
  await tab.button("Play i9").tap();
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
  await tab.page.getByLabel("Width").fill("33");
  await tab.sees("#new-error", "sides up to 32");
  await tab.page.getByLabel("Width").fill("8");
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

pageTest("swap2, from either seat, through a reload", async (visit) => {
  const tab = await visit();
  await tab.newGame("Standard", { opening: "swap2", seat: "opener" });
  await tab.sees("#headline", "Choose your colour");
  await tab.press("Place two more");
  await tab.reload();
  await tab.sees("#headline", "Place 2 stones");
  await tab.press("Undo", "Take Black");
  await tab.sees("#detail", /White played.*You are Black/);

  await tab.newGame("Standard", { opening: "swap2", seat: "other" });
  await tab.play("c3 d5 f4");
  await tab.sees("#headline", "Your turn");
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
