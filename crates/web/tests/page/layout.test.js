// Small windows, large text, and what is downloaded when.

import assert from "node:assert/strict";
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { BUILT } from "../../tools/serve.js";
import { PHONE, link, startBrowser } from "./browser.js";

// One test changes the site, so they all get a copy.
const folder = mkdtempSync(join(tmpdir(), "kinarow-"));
cpSync(join(BUILT, "site"), join(folder, "site"), { recursive: true });
after(() => rmSync(folder, { recursive: true }));
const pageTest = await startBrowser(folder);

for (const [width, height, textSize] of [[640, 360, 16], [320, 568, 16], [360, 740, 24], [800, 600, 16], [1280, 800, 24]]) {
  pageTest(`at ${width}×${height} with text of ${textSize} pixels, the board is whole and nothing collides`, async (visit, context) => {
    const tab = await visit(link("renju", "h8 i9"));
    await (await context.newCDPSession(tab.page)).send("Page.setFontSizes", { fontSizes: { standard: textSize } });
    for (const mode of ["Study", "Set up", "Play"]) {
      await tab.press(mode);
      const parts = tab.page.locator("h1, header button, #board, #status, #side button:not(#moves *)").filter({ visible: true });
      const boxes = await parts.evaluateAll((all) => all.map((each) => ({
        name: each.id || each.textContent,
        isCut: each.matches("button") && each.scrollWidth > each.clientWidth + 1,
        ...each.getBoundingClientRect().toJSON(),
      })));
      for (const [index, one] of boxes.entries()) {
        assert.ok(one.left >= 0 && one.right <= width && !one.isCut, `${mode}: ${one.name} does not fit`);
        assert.ok(one.name !== "board" || (one.top >= 0 && one.bottom <= height), `${mode}: the board is not whole`);
        const other = boxes.slice(0, index).find(({ left, right, top, bottom }) => left < one.right - 1 && right > one.left + 1 && top < one.bottom - 1 && bottom > one.top + 1);
        assert.equal(other?.name, undefined, `${mode}: it lies on ${one.name}`);
      }
    }
  }, { device: { ...PHONE, viewport: { width, height } } });
}

pageTest("a game against the engine needs no file readers", async (visit, context) => {
  await context.route(/kinarow_bg\.wasm|files\.js/, (route) => route.abort());
  const tab = await visit();
  await tab.play("h8");
  await tab.sees("#detail", "White played");
  assert.match(await tab.link(), /moves=h8,/);
  await tab.chooseFile("(;B[hh])");
  await tab.sees("#open-error", "could not be downloaded");
  await context.unrouteAll();
  await tab.open("(;B[aa])");
  assert.equal(await tab.moves(), "a15");
}, { device: { serviceWorkers: "block" }, mayFail: true });

pageTest("it says when a new version is ready, and a reload brings that", async (visit) => {
  const tab = await visit(link("gomoku", "h8"));
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  assert.equal(await tab.page.locator(".notice").count(), 0);
  appendFileSync(join(folder, "site/page.js"), 'document.title = "newer";');
  appendFileSync(join(folder, "site/offline.js"), `// ${readFileSync(join(folder, "site/page.js")).length}`);
  await tab.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await tab.sees(".notice", "A new version");
  await tab.press("Reload");
  await tab.page.waitForFunction(() => document.title === "newer");
  await tab.sees("#moves", "h8");
});
