// The main flows again, in an ordinary Firefox. Playwright drives only its own builds of that, so these use Puppeteer.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { BUILT, serve } from "../../tools/serve.js";
import { DESKTOP, DOUBLE_TAP_MS, PATIENCE_MS, link, onPath } from "./browser.js";

const executablePath = process.env.FIREFOX ?? onPath("firefox-esr");
const [browser, server] = await Promise.all([puppeteer.launch({ browser: "firefox", executablePath, timeout: PATIENCE_MS }), serve(BUILT)]);
after(() => {
  server.close();
  return browser.close();
});

function firefoxTest(name, hash, run) {
  test(`Firefox: ${name}`, async () => {
    const context = await browser.createBrowserContext();
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => faults.push(error.message));
    const click = async (...selectors) => {
      for (const selector of selectors) {
        await page.locator(/^[a-z]\d+$/.test(selector) ? `[data-cell=${selector}]` : selector).click();
        await sleep(DOUBLE_TAP_MS);
      }
    };
    const sees = (selector, text) => page.waitForFunction((where, what) => document.querySelector(where)?.textContent.includes(what), {}, selector, text);
    const steps = () => page.$$eval("#moves button", (all) => all.map(({ dataset }) => dataset.step).join(" "));
    try {
      await page.setViewport(DESKTOP.viewport);
      await page.goto(`${server.url}site/${hash}`);
      await run({ page, click, sees, steps });
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

firefoxTest("a game against the engine, with undo, a reload and a hint", "", async ({ page, click, sees, steps }) => {
  await click("#show-new", "[value=connect4]", "#new-form .primary", "d6");
  await sees("#detail", "Yellow played");
  await click("#undo");
  await page.reload();
  await click("#redo", "#hint");
  await sees("#detail", "Hint: ");
  assert.match(await steps(), /^d1 \w+$/);
});

firefoxTest("a file is opened, reviewed, analysed, saved, and shared as a link", "", async ({ page, click, sees, steps }) => {
  await click("#show-open");
  await page.locator("#open-form textarea").fill("(;RU[tictactoe]PB[Ann];B[bb]C[Centre];W[bc];B[ac];W[ca];B[aa];W[ab];B[cc])");
  await click("#open-form .primary");
  await sees("#moves", "Centre");
  await click("#review-tab", "#review", "#moments button", "c3", "#analysis-tab", "#analyse");
  await sees("#verdict", "Solved exactly");
  // The browser's download is left out, so that no file is left behind.
  await page.evaluate(() => (HTMLAnchorElement.prototype.click = () => {}));
  await click("#show-save", "#downloads li:nth-child(3) button");
  await sees("#save-note", ".png");
  const address = await page.$eval("#link", ({ value }) => value);
  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await page.goto(address);
  await sees("#detail", "Move 2, in a variation");
  assert.equal(await steps(), "b2 b1 c3 a1 c3 a3 a2 c1");
});

firefoxTest("a position is set up, and a forbidden point asks first", link("renju", "h8 a1 i8 a3 j9 a5"), async ({ click, sees }) => {
  await click("[data-mode=setup]", "j10", "#study-draft", "j8", "#play-foul");
  await sees("#headline", "White wins");
  await click("#show-games");
  await sees("#games li:nth-child(2)", "6 moves");
});
