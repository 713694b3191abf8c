import assert from "node:assert/strict";
import { link, startBrowser } from "./browser.js";

const pageTest = await startBrowser();

pageTest("a game with obstacles is played against the engine, and a reload, a link and SGF keep them", async (visit) => {
  const tab = await visit();
  await tab.newGame("Gomoku", { obstacles: "6", level: "easy" });
  const blocked = await tab.cellsThatSay("blocked");
  assert.equal(blocked.split(" ").length, 6);
  await tab.play(`${blocked.split(" ")[0]} a1`);
  await tab.sees("#detail", "White played");
  await tab.reload();
  assert.deepEqual([await tab.cellsThatSay("blocked"), await tab.cellsThatSay("Black")], [blocked, "a1"]);

  const [hash, sgf] = [await tab.link(), await tab.sgf()];
  await tab.clearStorage();
  const other = await visit(hash);
  assert.equal(await other.cellsThatSay("blocked"), blocked);
  await other.newGame("Renju");
  await other.clearStorage();
  await other.open(sgf);
  assert.deepEqual([await other.cellsThatSay("blocked"), await other.cellsThatSay("Black")], [blocked, "a1"]);
});

pageTest("Set up blocks cells, and discs pass over them", async (visit) => {
  const tab = await visit(link("connect4", "d1"));
  await tab.press("Set up", "Block");
  await tab.play("c1 d2 a6 a6");
  await tab.reload();
  await tab.press("Study it");
  await tab.play("c6 d6");
  assert.deepEqual([await tab.cellsThatSay("blocked"), await tab.moves()], ["c1 d2", "c2 d3"]);
  assert.equal(await (await visit(await tab.link())).cellsThatSay("Red"), "d1 d3");
});
