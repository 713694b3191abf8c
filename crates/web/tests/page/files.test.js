import assert from "node:assert/strict";
import { PHONE, link, startBrowser } from "./browser.js";

const pageTest = await startBrowser();
const MARKUP = "<img src=x onerror=alert(1)>";

/** Pastes text, or drops it as a file. */
function hand(tab, how, text) {
  return tab.page.evaluate(([type, content]) => {
    const data = new DataTransfer();
    if (type === "paste") data.setData("text/plain", content);
    else data.items.add(new File([content], "game"));
    dispatchEvent(type === "paste" ? new ClipboardEvent(type, { clipboardData: data }) : new DragEvent(type, { dataTransfer: data }));
  }, [how, text]);
}

pageTest("what is pasted or dropped opens, and the game in progress stays", async (visit) => {
  const tab = await visit(link("connect4", "a1"));
  await hand(tab, "paste", "4455");
  await tab.sees(".notice", "taken as Connect Four");
  assert.equal(await tab.moves(), "d1 d2 e1 e2");
  await hand(tab, "drop", "XO./.X./..O");
  await tab.sees("#game-title", "Tic-tac-toe");
  assert.equal(await tab.cellsThatSay("O"), "b3 c1");
  assert.equal((await tab.storedGames()).length, 3);
});

pageTest("a game is found and picked among many", async (visit) => {
  const tab = await visit();
  const games = Array.from({ length: 5000 }, (_, index) => `(;RU[renju]PB[Player ${index + 1}];B[hh];W[${index === 1 ? "hh" : "aa"}])`);
  await tab.chooseFile(games.join("\n"));
  await tab.sees("#open-count", "5,000 games");
  await tab.sees("#entries :disabled", "already taken");
  await tab.press("Next");
  await tab.sees("#entries", "Player 200");
  await tab.page.getByLabel("Find by name").fill("player 4321");
  await tab.press(/Player 4321/);
  await tab.sees("#facts", "Black: Player 4321");
}, { device: PHONE });

pageTest("names and comments stay text, and saving keeps all that the file had", async (visit) => {
  const tab = await visit();
  await tab.chooseFile(`(;RU[gomoku]PB[${MARKUP}];B[hh]C[${MARKUP}](;W[aa])(;W[bb]))`.repeat(2), MARKUP);
  await tab.sees("#entries", MARKUP);
  await tab.press(/^1/);
  await tab.sees("#moves", MARKUP);
  await tab.press("My games");
  await tab.sees("#games", MARKUP);
  assert.equal(await tab.page.locator("img").count(), 1);

  await tab.press("Close", "Previous move");
  await tab.play("c13");
  await tab.press("Save");
  assert.match(String(await tab.download(/SGF file/)), /C\[<img.*\(;W\[aa\]\)\s*\(;W\[bb\]\)\s*\(;W\[cc\]\)/s);
  assert.equal(String(await tab.download(/Move list/)), "h8 c13\n");
  await tab.sees("#save-note", "without the rules");
  assert.match(String(await tab.download(/Drawing/)), /&lt;img/);
  assert.equal(String((await tab.download(/Picture/)).subarray(1, 4)), "PNG");
});

pageTest("a bad file says why, and the page goes on", async (visit) => {
  const tab = await visit(link("gomoku", "h8"));
  const causes = [
    [Buffer.alloc(33 << 20, "h8 "), "up to 32 MiB"],
    [Buffer.from([0x89, 0, 1, 2, 0, 0, 7]), "not text"],
    ["(;SZ[40];B[aa])", "sides up to 32"],
    ["Piskvorky 5000x5000, 11:11, 0\n1,1,0\n", "to 32"],
    ["(;B[hh];W[", "cannot be opened"],
    [`${".......\n".repeat(5)}XO.....`, "Gomoku was tried; name others"],
    ["", "empty"],
  ];
  for (const [content, cause] of causes) {
    await tab.chooseFile(content);
    await tab.sees("#open-error", cause);
  }
  await tab.press("Close");
  await tab.play("i9");
  assert.equal(await tab.moves(), "h8 i9");
});

pageTest("a table with no rules is searched by name and by event", async (visit) => {
  const tab = await visit();
  const rows = Array.from({ length: 1500 }, (_, index) => `Player ${index + 1},René,${["Spring", "Summer", "Winter"][index % 3]} cup,h8 i9`);
  await tab.chooseFile(["black,white,event,moves", ...rows].join("\n"));
  await tab.sees("#open-count", "1,500 games");
  await tab.page.getByLabel("Find by name").fill("player 1234");
  await tab.sees("#open-count", "1 found");
  await tab.page.getByLabel("Find by name").fill("rene winter");
  await tab.sees("#open-count", "500 found");
  await tab.press(/Player 3 /);
  await tab.sees("#facts", "Event: Winter cup");
});

pageTest("the box for rules serves only games that state none, and at once", async (visit) => {
  const tab = await visit();
  const foul = ";B[hh];W[aa];B[ih];W[ac];B[jg];W[ae];B[jf];W[ag];B[jh]";
  await tab.chooseFile(`(;RU[renju]${foul})(;SZ[15]${foul})`);
  await tab.sees("#entries li:nth-child(2)", /Gomoku.*White to move/);
  await tab.page.locator("#open-options summary").click();
  await tab.page.locator("#open-form [name=rules]").fill("renju");
  await tab.sees("#entries li:nth-child(2)", /Renju.*White wins/);
  await tab.page.locator("#open-form [name=rules]").fill("gomok");
  await tab.sees("#open-error", "“gomok”");
  await tab.page.locator("#open-form [name=rules]").fill("gomoku");
  await tab.sees("#entries li:nth-child(2)", /Gomoku.*White to move/);
  await tab.open(`(;RU[renju]${foul})`);
  await tab.sees("#headline", "White wins");
  assert.match(await tab.sgf(), /RU\[renju/);
});

pageTest("a RenLib library opens as a tree, and names the line that it leaves out", async (visit) => {
  const tab = await visit();
  // After h8 come h9 with a comment, i9, and h8 again.
  const nodes = "\x78\x00\x68\xc8Direct\0\0\x69\xc0\x78\x40";
  await tab.open(Buffer.from(`\xffRenLib\xff\x03\x04${"\xff".repeat(10)}${nodes}`, "latin1"));
  await tab.sees(".notice", "already taken");
  await tab.reload();
  await tab.sees("#moves", "Direct");
  assert.deepEqual([await tab.page.textContent("#game-title"), await tab.moves()], ["Renju", "h8 h9 (i9)"]);
});
