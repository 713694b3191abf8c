// Nothing moves under the finger, and the tail of a double tap does nothing.

import assert from "node:assert/strict";
import { PHONE, SIZES, link, startBrowser } from "./browser.js";

const pageTest = await startBrowser();
const BEFORE_A_FOUL = "h8 a1 i8 a3 j9 a5 j10 a7";

/** Where each button is that does not come and go. */
function places({ page }) {
  const boxes = page.locator("#side button:not(#prompt *, #moves *), #board").filter({ visible: true });
  return boxes.evaluateAll((all) => all.map((each) => [each.id, each.getBoundingClientRect().x, each.getBoundingClientRect().y + scrollY]));
}

for (const [size, device] of SIZES) {
  pageTest(`${size}: the controls keep their places`, async (visit) => {
    const tab = await visit(link("renju", "h8 a1 i8 a3 j8 a5 k8 a7"));
    const inPlay = await places(tab);
    await tab.play("l8");
    await tab.sees("#prompt", "Play again");
    assert.deepEqual(await places(tab), inPlay);
    await tab.press("Study", "First position");
    const inStudy = await places(tab);
    await tab.play("c3");
    await tab.sees("#prompt", "Back to the game");
    assert.deepEqual(await places(tab), inStudy);
  }, { device });
}

pageTest("a double tap on the prompt does only what it says", async (visit) => {
  const tab = await visit(link("renju", "h8 a1 i8 a3 j8 a5 k8"));
  await tab.cell("b2").tap();
  await tab.doubleTap(tab.button("Cancel"));
  await tab.cell("a7").tap();
  await tab.doubleTap(tab.button("Play a7"));
  await tab.cell("l8").tap();
  await tab.doubleTap(tab.button("Play l8"));
  assert.equal(await tab.moves(), "h8 a1 i8 a3 j8 a5 k8 a7 l8");

  await tab.press("Study", "First position");
  await tab.cell("c3").tap();
  await tab.doubleTap(tab.button("Play c3"));
  assert.equal(await tab.cellsThatSay("last move"), "c3");
  await tab.doubleTap(tab.cell("d4"));
  assert.equal(await tab.cellsThatSay("last move"), "d4");
}, { device: PHONE });

pageTest("a double click on Start, Pass or Delete counts once, and on Undo twice", async (visit) => {
  const tab = await visit(link("renju", "h8"));
  await tab.press("New game");
  await tab.page.getByLabel("Opponent").selectOption("");
  await tab.doubleClick(tab.button("Start"));
  assert.equal(await tab.moves(), "");
  await tab.play("h8 h9 h10");
  await tab.doubleClick(tab.button("Pass"));
  assert.equal(await tab.moves(), "h8 h9 h10 pass");
  await tab.doubleClick(tab.button("Undo"));
  await tab.press("Study");
  await tab.doubleClick(tab.button("Delete"));
  assert.equal(await tab.moves(), "h8");
});

pageTest("a row of the analysis stays as it is while it is pressed", async (visit) => {
  const tab = await visit(link("gomoku", "h8 i9"));
  await tab.press("Study", "Analyse");
  const row = tab.page.locator("#candidates button").nth(3);
  await row.hover();
  await tab.page.mouse.down();
  const [text, move, verdict] = [await row.textContent(), await row.locator(".badge").textContent(), await tab.page.textContent("#verdict")];
  await tab.page.waitForFunction((before) => document.querySelector("#verdict").textContent !== before, verdict);
  assert.equal(await row.textContent(), text);
  await tab.page.mouse.up();
  assert.equal(await tab.cellsThatSay("last move"), move);
});

pageTest("no second tap plays a forbidden point", async (visit) => {
  const tab = await visit(link("renju", BEFORE_A_FOUL));
  const { x, y } = await tab.centreOf(tab.cell("j8"));
  for (let count = 0; count < 3; count += 1) {
    await tab.page.touchscreen.tap(x, y);
    await tab.page.waitForTimeout(600);
  }
  await tab.sees("#foul-dialog", "double-three");
  await tab.page.keyboard.press("Enter");
  assert.equal(await tab.moves(), BEFORE_A_FOUL);
  assert.ok(await tab.page.locator("#foul-dialog").isHidden());
}, { device: PHONE });

pageTest("a forbidden point asks from the analysis too", async (visit) => {
  // Every empty cell is listed, and c1 makes an overline.
  const tab = await visit("#v=1&rules=renju,7x1&first=a1,b1,d1,e1,f1&toMove=first&n=0");
  await tab.press("Study", "Analyse", /^c1/);
  await tab.sees("#foul-dialog", "c1 is forbidden");
  await tab.press("Choose another move");
  assert.equal(await tab.moves(), "");
});
