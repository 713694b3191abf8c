// Chromium, and the page served from a subfolder.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { BUILT, serve } from "../../tools/serve.js";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const SIZES = Object.entries({ desktop: DESKTOP, phone: PHONE });
/** The page takes a tap this soon after another, and in the same place, for a double one. */
export const DOUBLE_TAP_MS = 500;
/** How long a test waits for what it expects. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

export const onPath = (program) => execSync(`command -v ${program}`).toString().trim();

export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), args: ["--disable-gpu", "--disable-quic"] });
}

export async function startBrowser(folder = BUILT) {
  const [browser, server] = await Promise.all([launch(), serve(folder)]);
  after(() => {
    server.close();
    return browser.close();
  });

  /** A test with a browser profile of its own. It fails on any uncaught error, or request to another place; with `mayFail`, not on a failed one. */
  return function pageTest(name, run, { device = DESKTOP, prepare, mayFail = false } = {}) {
    test(name, async () => {
      const context = await browser.newContext({ ...device, reducedMotion: "reduce" });
      const [url, faults] = [`${server.url}site/`, []];
      context.setDefaultTimeout(PATIENCE_MS);
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on("console", (message) => message.type() === "error" && !mayFail && faults.push(message.text()));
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

  async centreOf(locator) {
    await locator.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** A click or a tap that is meant, and so is never the tail of a double one. */
  async hit(locator, how = "click") {
    const [{ x, y }, last] = [await this.centreOf(locator), this.last];
    const isSameControl = last?.control === String(locator) && last.control.includes("data-cell");
    if (last && !isSameControl && Math.hypot(x - last.x, y - last.y) < 40) await this.page.waitForTimeout(Math.max(0, last.time + DOUBLE_TAP_MS - Date.now()));
    await locator[how]();
    this.last = { x, y, time: Date.now(), control: String(locator) };
  }

  /** Two clicks in one place, whatever is there for the second. */
  async doubleClick(locator) {
    await this.page.waitForTimeout(DOUBLE_TAP_MS);
    const { x, y } = await this.centreOf(locator);
    await this.page.mouse.dblclick(x, y);
    await this.page.waitForTimeout(DOUBLE_TAP_MS);
  }

  /** Two taps of a finger, a fifth of a second apart by their own clock, however busy the machine is. */
  async doubleTap(locator) {
    await this.page.waitForTimeout(DOUBLE_TAP_MS);
    const [point, session, start] = [await this.centreOf(locator), await this.page.context().newCDPSession(this.page), Date.now() / 1000];
    for (const [type, delay] of [["touchStart", 0], ["touchEnd", 0.04], ["touchStart", 0.2], ["touchEnd", 0.24]]) {
      await this.page.waitForTimeout(60);
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchStart" ? [point] : [], timestamp: start + delay });
    }
    await this.page.waitForTimeout(DOUBLE_TAP_MS);
  }

  async play(moves) {
    for (const name of moves.split(" ")) await this.hit(this.cell(name));
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  async press(...names) {
    for (const name of names) await this.hit(this.button(name));
  }

  /** Shows one of Study's cards. A large window always shows the moves. */
  async card(name) {
    const tab = this.page.getByRole("tab", { name });
    if (await tab.isVisible()) await this.hit(tab);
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

  /** The move list, with each variation in brackets. */
  moves() {
    return this.page.locator("#moves").evaluate(function steps(list) {
      return [...list.children].flatMap((item) => (item.matches(".variation") ? `(${steps(item)})` : (item.dataset.step ?? []))).join(" ");
    });
  }

  step(name) {
    return this.page.locator(`#moves [data-step="${name}"]`);
  }

  async storedGames() {
    await this.press("My games");
    await this.page.locator("#games-dialog").waitFor();
    const games = await this.page.locator("#games .pick:enabled").allTextContents();
    await this.page.keyboard.press("Escape");
    return games;
  }

  /** What follows the `#` of the link that Save offers. */
  async link() {
    await this.press("Save");
    await this.page.locator("#save-dialog").waitFor();
    const address = await this.page.inputValue("#link");
    await this.page.keyboard.press("Escape");
    return address && new URL(address).hash;
  }

  async sgf() {
    await this.press("Save");
    const text = String(await this.download(/SGF file/));
    await this.page.keyboard.press("Escape");
    return text;
  }

  /** Forgets every stored game, as another person's browser would. */
  clearStorage() {
    return this.page.evaluate(() => localStorage.clear());
  }

  async reload() {
    await this.page.reload();
    await this.page.locator("#board").waitFor();
  }

  async newGame(title, choices = {}) {
    await this.press("New game");
    await this.hit(this.page.getByRole("radio", { name: new RegExp(`^${title}`) }));
    for (const [name, value] of Object.entries(choices)) await this.page.selectOption(`#new-form [name=${name}]`, value);
    await this.press("Start");
  }

  async chooseFile(content, name = "game.txt") {
    if (!(await this.page.locator("#open-dialog").isVisible())) await this.hit(this.page.locator("#show-open"));
    await this.page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }

  /** Opens a file that has one game. */
  async open(content) {
    await this.chooseFile(content);
    await this.page.locator("#open-dialog").waitFor({ state: "hidden" });
  }

  async download(title) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(title)]);
    return Buffer.concat(await (await download.createReadStream()).toArray());
  }
}
