// Chromium, and the page served from a subfolder.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { BUILT, serve } from "../../tools/serve.js";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export async function startBrowser() {
  const [browser, server] = await Promise.all([launch(), serve(BUILT)]);
  after(() => {
    server.close();
    return browser.close();
  });

  /** A test with a browser profile of its own. It fails on any uncaught error, or request to another place. */
  return function pageTest(name, run, { device = DESKTOP, prepare } = {}) {
    test(name, async () => {
      const context = await browser.newContext({ ...device, reducedMotion: "reduce" });
      const [url, faults] = [`${server.url}site/`, []];
      context.setDefaultTimeout(60_000);
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      context.on("request", (request) => request.url().startsWith("http") && !request.url().startsWith(url) && faults.push(request.url()));
      if (prepare) await context.addInitScript(prepare);
      const visit = async (hash = "") => {
        const page = await context.newPage();
        await page.goto(url + hash);
        await page.locator("#board").waitFor();
        return new Tab(page);
      };
      try {
        await run(visit, context);
        assert.deepEqual(faults, []);
      } finally {
        await context.close();
      }
    });
  };
}

export function link(rules, moves = "") {
  const steps = moves.split(" ").filter(Boolean);
  return `#v=1&rules=${rules}&moves=${steps.join(",")}&n=${steps.length}`;
}

/** The page, as a player sees it. */
export class Tab {
  constructor(page) {
    this.page = page;
  }

  cell(name) {
    return this.page.locator(`[data-cell=${name}]`);
  }

  async play(moves) {
    for (const name of moves.split(" ")) await this.cell(name).click();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  /** Waits until an element shows this text. */
  sees(selector, text) {
    return this.page.locator(selector).filter({ hasText: text, visible: true }).first().waitFor();
  }

  /** The cells whose description for screen readers has these words, by name. */
  async cellsThatSay(words) {
    const cells = await this.page.locator(`[data-cell][aria-label*="${words}"]`).evaluateAll((all) => all.map(({ dataset }) => dataset.cell));
    return cells.sort().join(" ");
  }

  async moves() {
    return (await this.page.locator("#moves button").allTextContents()).map((text) => text.split(" ")[1]).join(" ");
  }

  async reload() {
    await this.page.reload();
    await this.page.locator("#board").waitFor();
  }

  async newGame(title, choices = {}) {
    await this.press("New game");
    await this.page.getByRole("radio", { name: new RegExp(`^${title}`) }).check();
    for (const [name, value] of Object.entries(choices)) await this.page.selectOption(`#new-form [name=${name}]`, value);
    await this.press("Start");
  }

  async chooseFile(content, name = "game.txt") {
    if (!(await this.page.locator("#open-dialog").isVisible())) await this.page.click("#show-open");
    await this.page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  async download(title) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(title)]);
    return Buffer.concat(await (await download.createReadStream()).toArray());
  }
}
