import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { PHONE, link, startBrowser } from "./browser.js";

const pageTest = await startBrowser();
const saved = (name) => readFileSync(new URL(`../saved/${name}`, import.meta.url), "utf8");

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
  assert.equal(await tab.link(), link("7x6,k=4,gravity", "d1 d2 e1"));

  await tab.page.goto(new URL(link("gomoku", "h8"), tab.page.url()).href);
  await tab.sees("#game-title", "Gomoku");
  await tab.press("My games", /^Connect Four/);
  await tab.sees("#game-title", "Connect Four");
  assert.equal(await tab.moves(), "d1 d2 e1");
});

pageTest("a bad link says why, and the page goes on", async (visit) => {
  const whole = link("gomoku", "h8 i10");
  const causes = [[whole.slice(0, -5), "cut short"], [link("gomoku", "h8 h8"), "already taken"], ["#v=3", "version"], [link("900x900,k=5"), "up to 32"]];
  causes.push([link("5000x5,k=5"), /^[^`]*to 32/], [saved("link-2.txt").slice(0, -9), "cut short"]);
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
  await tab.sees("#moves", "A quiet start");
  await tab.press("Set up");
  assert.equal(await tab.cellsThatSay("Black"), "a1");
  await tab.press("Study");
  await tab.reload();
  assert.deepEqual([await tab.moves(), await tab.cellsThatSay("last move")], ["c3 d5 f4 (h8) white e4", "h8"]);
  await tab.card("Review");
  await tab.sees("#moments", "White’s e4 was a mistake");
  await tab.press("Play");
  await tab.sees("#detail", "White played e4");
  assert.equal(await tab.page.inputValue("#seat-other select"), "hard");
});

pageTest("a side line of version 1 that passes in the opening is kept in words", async (visit) => {
  const stored = { ...JSON.parse(saved("stored-1.json")), rules: "renju", source: null, start: null, draft: null, review: null, mode: "study" };
  Object.assign(stored, { game: { steps: ["h8", "h9"], at: 2 }, study: { steps: ["h8", "pass", "i9"], at: 3 } });
  const tab = await visit();
  await tab.page.evaluate((text) => localStorage.setItem("kinarow.game.old", text), JSON.stringify(stored));
  await tab.press("My games", /^Renju, Ann – Bob/);
  await tab.sees("#moves .comment", "though the opening forbids it: pass i9");
  assert.equal(await tab.moves(), "h8 h9");
});

pageTest("the link and the stored form of version 2 still open", async (visit) => {
  const tab = await visit(saved("link-2.txt").trim());
  const assertWhole = async () => {
    await tab.sees("#facts", /Black: Ann.*Club night.*White wins by resignation/);
    await tab.sees("#moves", "Too slow");
    assert.deepEqual([await tab.moves(), await tab.cellsThatSay("last move")], ["h8 h9 (i9) g9", "i9"]);
  };
  await assertWhole();
  await tab.newGame("Connect Four");
  await tab.page.evaluate(([game, view]) => {
    localStorage.clear();
    localStorage.setItem("kinarow.game.old", game);
    localStorage.setItem("kinarow.view.old", view);
  }, [saved("stored-2.json"), saved("view-2.json")]);
  await tab.reload();
  await assertWhole();
  assert.match(await tab.sgf(), /PC\[Tartu\]/);
});

pageTest("playing on from a tournament game leaves it and its review as they were", async (visit) => {
  const tab = await visit();
  await tab.open("(;RU[tictactoe]PB[Ann]PW[Bob];B[bb];W[bc];B[ac];W[ca];B[aa];W[ab];B[cc])");
  await tab.card("Review");
  await tab.press("Review", /was a blunder/, "Play");
  for (let count = 0; count < 5; count += 1) await tab.page.keyboard.press("u");
  await tab.play("c2");
  assert.deepEqual([await tab.moves(), await tab.page.textContent("#facts")], ["b2 b1 c2", ""]);
  await tab.press("My games", /Ann – Bob/);
  await tab.sees("#facts", "Ann");
  await tab.press("Study");
  assert.equal(await tab.moves(), "b2 b1 a1 c3 a3 a2 c1");
  await tab.sees("#moments", "was a blunder");
});

pageTest("in one's own game, moves that were taken back stay as a variation", async (visit) => {
  const tab = await visit(link("gomoku", "h8 i9 j10"));
  await tab.press("Undo", "Undo");
  await tab.play("g7");
  await tab.press("Study");
  assert.equal(await tab.moves(), "h8 g7 (i9 j10)");
});

pageTest("a result and a variation are kept by SGF and by a link, which shows what the sender saw", async (visit) => {
  const tab = await visit();
  await tab.open("(;RU[gomoku]RE[W+R];B[hh];W[aa])");
  await tab.sees("#status", /White wins.*resignation/);
  await tab.play("b2");
  await tab.press("Previous move", "Previous move");
  await tab.play("c3 d4");
  assert.match(await tab.sgf(), /RE\[W\+R/);
  const hash = await tab.link();
  await tab.clearStorage();
  const other = await visit(hash);
  assert.deepEqual([await other.moves(), await other.cellsThatSay("last move")], ["h8 a15 (c3 d4) (b2)", "d4"]);
  await other.sees("#facts", "White wins by resignation");
});

pageTest("a link from Set up shows the position, valid or not, and a huge game has none", async (visit) => {
  const tab = await visit(link("tictactoe"));
  await tab.press("Set up");
  await tab.play("a1 b1");
  const valid = await tab.link();
  await tab.play("c1");
  const invalid = await tab.link();
  await tab.open(`(;RU[gomoku];B[hh]C[${randomBytes(20_000).toString("hex")}])`);
  assert.equal(await tab.link(), "");
  await tab.clearStorage();
  assert.equal(await (await visit(valid)).cellsThatSay("X"), "a1 b1");
  const other = await visit(invalid);
  assert.equal(await other.cellsThatSay("X"), "a1 b1 c1");
  await other.sees("#status", /Set up a position.*did not move last/);
});

pageTest("a link that is opened again makes no other copy", async (visit) => {
  for (const hash of [link("gomoku", "h8"), saved("link-2.txt").trim(), link("gomoku", "h8"), saved("link-2.txt").trim()]) {
    await (await visit(hash)).page.close();
  }
  assert.equal((await (await visit()).storedGames()).length, 2);
});

pageTest("a deletion can be undone, and a double click does no more than one", async (visit) => {
  await visit(link("gomoku", "h8"));
  await visit(link("renju", "h8"));
  const tab = await visit(link("connect4", "d1"));
  await tab.press("My games");
  await tab.doubleClick(tab.button("Delete").first());
  await tab.press("Close");
  assert.equal((await tab.storedGames()).length, 2);
  await tab.press("My games");
  await tab.hit(tab.page.locator("#games").getByRole("button", { name: "Undo" }));
  await tab.reload();
  assert.equal((await tab.storedGames()).length, 3);
});

pageTest("two tabs that play on from one game keep both", async (visit) => {
  const one = await visit(link("gomoku", "h8"));
  const other = await visit();
  await one.play("a1");
  await other.play("o15");
  await Promise.all([one.reload(), other.reload()]);
  assert.deepEqual([await one.moves(), await other.moves(), (await one.storedGames()).length], ["h8 a1", "h8 o15", 2]);
});

pageTest("a damaged stored game says why, and stays", async (visit) => {
  const tab = await visit(link("gomoku", "h8 i9"));
  const [[key, text]] = await tab.page.evaluate(() => Object.entries(localStorage).filter(([name]) => name.includes(".game.")));
  const damages = [
    [text.slice(0, -9), /cannot be opened/],
    [text.replace("i9", "h8"), /already taken/],
    [text.replace('"engine":null', '"engine":9'), /“engine” is damaged/],
    [saved("stored-1.json").replace('"at":2', '"at":9'), /“game” is damaged/],
    [saved("stored-1.json").replace("start])", "start"), /cannot be opened/],
    [text.replace('"version":2', '"version":3'), /newer version/],
  ];
  for (const [damaged, cause] of damages) {
    await tab.page.evaluate((entry) => [localStorage.clear(), localStorage.setItem(...entry)], [key, damaged]);
    await tab.reload();
    await tab.sees("[role=alert]", cause);
    await tab.play("c3");
    await tab.sees("#detail", "White played");
    assert.equal(await tab.page.evaluate((name) => localStorage.getItem(name), key), damaged);
  }
  assert.match((await tab.storedGames())[1], /cannot be opened/);
});

pageTest("games that localStorage has no room for are kept when their tab is closed, from two tabs too", async (visit) => {
  const isStored = (tab) => tab.page.waitForFunction(() => history.state.unsaved.length === 0);
  const one = await visit(link("gomoku", "h8"));
  await isStored(one);
  const other = await visit();
  for (const [tab, move] of [[one, "i9"], [other, "g7"]]) {
    await tab.play(move);
    await isStored(tab);
    assert.equal(await tab.page.locator("[role=alert]").filter({ hasText: "will not store" }).count(), 0);
    await tab.page.close();
  }
  const later = await visit();
  assert.deepEqual([await later.moves(), (await later.storedGames()).length], ["h8 g7", 2]);
}, { prepare: () => (Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); }) });

pageTest("when storage is forbidden, the page says so, and the tab keeps the games", async (visit) => {
  const tab = await visit(link("gomoku", "h8"));
  await tab.sees("[role=alert]", "will not store");
  await tab.newGame("Tic-tac-toe", { level: "" });
  await tab.play("b2");
  await tab.reload();
  assert.deepEqual([await tab.moves(), (await tab.storedGames()).length], ["b2", 2]);
}, {
  prepare: () => {
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get() { throw new DOMException("no", "SecurityError"); } });
  },
});

pageTest("it works offline, also after a reload", async (visit, context) => {
  const tab = await visit();
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  await context.route("**", (route) => (route.request().url().startsWith("blob:") ? route.continue() : route.abort()));
  await context.setOffline(true);
  await tab.reload();
  await tab.play("h8");
  await tab.sees("#detail", "White played");
  assert.match(await tab.sgf(), /B\[hh\]/);
});

pageTest("it works offline with no service worker, until it is closed", async (visit, context) => {
  const readers = context.waitForEvent("requestfinished", (request) => request.url().endsWith("kinarow_bg.wasm"));
  const tab = await visit();
  await readers;
  await context.setOffline(true);
  await tab.play("h8");
  await tab.sees("#detail", "White played");
  assert.match(await tab.sgf(), /B\[hh\]/);
}, { device: { ...PHONE, serviceWorkers: "block" } });
