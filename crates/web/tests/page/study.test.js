import assert from "node:assert/strict";
import { DESKTOP, PHONE, link, startBrowser } from "./browser.js";

const pageTest = await startBrowser();
const LOST = "b2 b1 a1 c3 a3 a2 c1";

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  pageTest(`${size}: other moves are tried without losing the game`, async (visit) => {
    const tab = await visit(link("tictactoe", LOST));
    await tab.press("First position", "Next move");
    await tab.play("c3 a3");
    await tab.reload();
    assert.equal(await tab.moves(), "b2 c3 a3");
    await tab.press("Back to the game");
    assert.deepEqual([await tab.moves(), await tab.cellsThatSay("last move")], [LOST, "b2"]);
  }, { device });

  pageTest(`${size}: a review leads to the move that lost, and is kept`, async (visit) => {
    const tab = await visit(link("tictactoe", LOST));
    await tab.press("Review", /2\. O’s b1 was a blunder, and the point of no return/);
    await tab.sees("#detail", "Move 1 of 7. The game went b1 here");
    await tab.press("Last position");
    await tab.reload();
    await tab.page.locator("#chart .moment").click();
    assert.match(await tab.cellsThatSay("suggested"), /^[ac][13]$/);
  }, { device });

  pageTest(`${size}: a position is set up, checked and solved`, async (visit) => {
    const tab = await visit(link("tictactoe", "b2"));
    await tab.press("Set up", "Clear");
    await tab.play("a1 b1 c1");
    await tab.page.locator("#tools").getByRole("button", { name: "O", exact: true }).click();
    await tab.play("a2 b2 c2");
    await tab.sees("#detail", "Both sides have won");
    assert.ok(await tab.button("Study it").isDisabled());
    await tab.press("Erase");
    await tab.play("c1 c2");
    await tab.reload();
    await tab.press("Study it", "Analyse");
    await tab.sees("#verdict", "Solved exactly for X");
    assert.equal(await tab.cellsThatSay("X would win here, a proved win in 1 stone"), "c1");
    assert.equal(await tab.cellsThatSay("O would win here"), "c2");
    assert.equal(await tab.cellsThatSay("a proved loss in 2 stones"), "a3 b3 c3");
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
  const shown = await tab.page.locator("#study").textContent();
  await tab.page.waitForTimeout(1000);
  assert.match(shown, /Stopped, at depth/);
  assert.equal(await tab.page.locator("#study").textContent(), shown);
});

pageTest("a forced win on a large board is shown as proved", async (visit) => {
  const tab = await visit(link("renju", "h8 a1 i8 a3 j8 a5"));
  await tab.press("Study", "Analyse");
  await tab.sees("#candidates", "A proved win in 3 stones");
});
