import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PHONE, link, startBrowser } from "./browser.js";

const pageTest = await startBrowser();
const saved = (name) => readFileSync(new URL(`../saved/${name}`, import.meta.url), "utf8");

async function keptGames(tab) {
  await tab.press("My games");
  const games = await tab.page.locator("#games .pick").allTextContents();
  await tab.page.keyboard.press("Escape");
  return games;
}

pageTest("a reload in the middle of a search loses nothing", async (visit) => {
  const tab = await visit();
  await tab.newGame("Renju", { level: "full" });
  await tab.play("h8");
  await tab.reload();
  await tab.sees("#detail", "White played");
  assert.match(await tab.moves(), /^h8 \w+$/);
});

pageTest("a link holds the game, and opening one keeps the game in progress", async (visit) => {
  const tab = await visit(link("connect4", "d1 d2"));
  await tab.play("e1");
  await tab.reload();
  await tab.press("Save");
  const address = await tab.page.inputValue("#link");
  assert.equal(new URL(address).hash, link("connect4", "d1 d2 e1"));
  await tab.press("Close");

  await tab.page.goto(new URL(link("gomoku", "h8"), address).href);
  await tab.sees("#game-title", "Gomoku");
  await tab.press("My games", /^Connect Four/);
  assert.equal(await tab.moves(), "d1 d2 e1");
});

pageTest("a bad link says why, and the page goes on", async (visit) => {
  const whole = link("gomoku", "h8 i10");
  const causes = [[whole.slice(0, -5), "cut short"], [link("gomoku", "h8 h8"), "already taken"], ["#v=2", "version"], [link("900x900,k=5"), "up to 32"]];
  for (const [hash, cause] of causes) {
    const tab = await visit(hash);
    await tab.sees("[role=alert]", cause);
    await tab.sees("#headline", "Your turn");
  }
});

pageTest("the links and the stored form of version 1 still open", async (visit) => {
  const tab = await visit(saved("link-1.txt").trim());
  await tab.sees("#facts", "O: René & co");
  assert.deepEqual([await tab.cellsThatSay("X"), await tab.cellsThatSay("O")], ["a1 c3", "a3 b2"]);

  await tab.page.evaluate((text) => localStorage.setItem("kinarow.game.old", text), saved("stored-1.json"));
  await tab.press("My games", /^Standard, Ann – Bob/);
  await tab.sees("#facts", "Comment: A quiet start");
  assert.equal(await tab.moves(), "c3 d5 h8");
  await tab.press("Play", "Redo");
  await tab.sees("#detail", "White played e4");
  assert.equal(await tab.page.inputValue("#seat-other select"), "hard");
});

pageTest("two tabs that play on from one game keep both", async (visit) => {
  const one = await visit(link("gomoku", "h8"));
  const other = await visit();
  await one.play("a1");
  await other.play("o15");
  await Promise.all([one.reload(), other.reload()]);
  assert.deepEqual([await one.moves(), await other.moves(), (await keptGames(one)).length], ["h8 a1", "h8 o15", 2]);
});

pageTest("a damaged stored game says why, and stays", async (visit) => {
  const tab = await visit(link("gomoku", "h8 i9"));
  const [[key, text]] = await tab.page.evaluate(() => Object.entries(localStorage));
  const damages = [
    [text.slice(0, -9), /cannot be opened/],
    [text.replace("i9", "h8"), /already taken/],
    [text.replace('"at":2', '"at":9'), /“game” is damaged/],
    [text.replace('"source":null', '"source":"(;B["'), /cannot be opened/],
    [text.replace('"version":1', '"version":2'), /newer version/],
  ];
  for (const [damaged, cause] of damages) {
    await tab.page.evaluate((entry) => [localStorage.clear(), localStorage.setItem(...entry)], [key, damaged]);
    await tab.reload();
    await tab.sees("[role=alert]", cause);
    await tab.play("c3");
    await tab.sees("#detail", "White played");
    assert.equal(await tab.page.evaluate((name) => localStorage.getItem(name), key), damaged);
  }
  assert.match((await keptGames(tab))[1], /cannot be opened/);
});

const REFUSALS = {
  full: () => (Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); }),
  forbidden: () => Object.defineProperty(window, "localStorage", { get() { throw new DOMException("no", "SecurityError"); } }),
};

for (const [state, prepare] of Object.entries(REFUSALS)) {
  pageTest(`when storage is ${state}, the page says so, and the tab keeps the games`, async (visit) => {
    const tab = await visit(link("gomoku", "h8"));
    await tab.sees("[role=alert]", "will not store");
    await tab.newGame("Tic-tac-toe", { level: "" });
    await tab.play("b2");
    await tab.reload();
    assert.deepEqual([await tab.moves(), (await keptGames(tab)).length], ["b2", 2]);
  }, { prepare });
}

pageTest("it works offline, also after a reload", async (visit, context) => {
  const tab = await visit();
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  await context.route("**", (route) => (route.request().url().startsWith("blob:") ? route.continue() : route.abort()));
  await context.setOffline(true);
  await tab.reload();
  await tab.play("h8");
  await tab.sees("#detail", "White played");
});

pageTest("it works offline with no service worker, until it is closed", async (visit, context) => {
  const tab = await visit();
  await context.setOffline(true);
  await tab.play("h8");
  await tab.sees("#detail", "White played");
}, { device: { ...PHONE, serviceWorkers: "block" } });
