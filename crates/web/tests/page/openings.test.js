import assert from "node:assert/strict";
import { PHONE, link, startBrowser } from "./browser.js";

const pageTest = await startBrowser();
const opened = (rules, opening, steps) => link(`${rules}&opening=${opening}`, steps);

pageTest("swap2, from either seat, through a reload", async (visit) => {
  const tab = await visit();
  await tab.newGame("Standard", { opening: "swap2", seat: "opener" });
  await tab.sees("#headline", "Choose a colour");
  await tab.press("Place two more");
  await tab.reload();
  await tab.sees("#headline", "Place 2 stones");
  await tab.press("Undo", "Take Black");
  await tab.sees("#detail", /White played.*You are Black/);

  await tab.newGame("Standard", { opening: "swap2", seat: "other" });
  await tab.play("c3 d5 f4");
  await tab.sees("#headline", /Your turn|Choose a colour/);
});

pageTest("swap2 says who holds which colour, in the board's own words", async (visit) => {
  const tab = await visit(opened("connect4", "swap2", "a1 d1 a2"));
  await tab.sees("#headline", "Player 2, choose a colour");
  await tab.press("Hint");
  await tab.sees("#detail", /Hint: (take Red|take Yellow|place two more)/);
  await tab.press("Take Red");
  await tab.sees("#detail", "Player 2 took Red. Player 1 is Yellow.");
  await tab.sees("#seat-opener", /Yellow.*Player 1/);
});

pageTest("nobody wins a game that ends before the colours are chosen", async (visit) => {
  const tab = await visit(opened("7x7,k=2", "swap2", "a1 d4"));
  await tab.page.selectOption("#seat-other select", "easy");
  await tab.play("a2");
  await tab.sees("#status", /Black wins.*before the colours were chosen/);
});

pageTest("Soosõrv-8 between two people, with undo, SGF and a link among the offers", async (visit) => {
  const tab = await visit();
  await tab.newGame("Renju", { opening: "soosyrv-8", level: "" });
  assert.equal(await tab.cellsThatSay("allowed"), "h8");
  await tab.play("h8 a1");
  await tab.sees(".notice", "in the central 3×3");
  await tab.play("h9 h10");
  await tab.sees("#facts", "Opening: D1");
  await tab.press("Take White");
  await tab.play("h7");
  await tab.press("Ask for 3 offers", "Take Black");
  await tab.sees("#headline", "Player 1, make 3 offers");
  await tab.play("g9 i9");
  await tab.sees(".notice", "the same as g9");
  await tab.play("g8 a1");
  await tab.press("Undo");
  const [sgf, hash] = [await tab.sgf(), await tab.link()];

  await tab.clearStorage();
  assert.equal(await (await visit(hash)).cellsThatSay("offered"), "g8 g9");
  await tab.clearStorage();
  const other = await visit();
  await other.open(sgf);
  await other.press("Play");
  await other.play("f10");
  await other.sees("#headline", "Player 2, pick an offer");
  await other.play("g8 j9");
  await other.sees("#detail", "White played j9. Player 1 is Black.");
  assert.deepEqual([await other.cellsThatSay("Black"), await other.cellsThatSay("offered")], ["g8 h10 h8", ""]);
}, { device: PHONE });

for (const [opening, seat] of [["soosyrv-8", "opener"], ["taraguchi-10", "other"]]) {
  pageTest(`${opening} is played out with the engine as the ${seat}, by its hints`, async (visit) => {
    const tab = await visit();
    await tab.newGame("Renju", { opening, seat, level: "easy" });
    const headline = tab.page.locator("#headline").filter({ hasNotText: "thinking" });
    while ((await headline.textContent()) !== "Your turn") {
      await tab.press("Hint");
      await tab.sees("#detail", "Hint: ");
      for (const step of (await tab.page.textContent("#detail")).slice("Hint: ".length, -1).split(", then ")) {
        if (/^(offer )?[a-o]\d+$/.test(step)) await tab.play(step.replace("offer ", ""));
        else await tab.hit(tab.page.locator("#prompt").getByRole("button", { name: step }));
      }
    }
    assert.ok((await tab.cellsThatSay("Black")).split(" ").length >= 3);
  });
}

pageTest("the engine makes Taraguchi's ten offers, and picks among a person's", async (visit) => {
  const steps = "h8 white h9 black h10 white g7 offer";
  const tab = await visit(opened("renju", "taraguchi-10", steps));
  await tab.sees("#headline", "Player 1, make 10 offers");
  await tab.page.selectOption("#seat-opener select", "easy");
  await tab.sees("#headline", "Pick an offer");
  const offers = (await tab.cellsThatSay("offered")).split(" ");
  assert.equal(offers.length, 10);
  await tab.page.selectOption("#seat-other select", "easy");
  await tab.sees("#headline", "Your turn");
  assert.equal((await tab.cellsThatSay("Black")).split(" ").filter((cell) => offers.includes(cell)).length, 1);
});
