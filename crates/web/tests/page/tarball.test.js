// The tarball, installed in a new project outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import * as vite from "vite";
import { BUILT, serve } from "../../tools/serve.js";
import { launch } from "./browser.js";

const PROGRAM = `
import init, { Engine, Game } from "kinarow";
import initJudge, { Game as Judged } from "kinarow/judge";
await Promise.all([init(), initJudge()]);
const moves = ["1", "2", "1", "2", "1", "2"];
const { best } = new Engine().search(new Game("connect4", { moves }), { time: 1 });
console.log("winner", new Judged("connect4", { moves: [...moves, best] }).result);
`;
const SOLVING = `
import { LineGame, Solver } from "kinarow";
const bests: [number | null, string | null] = [new Solver().solve(new LineGame(1, [])).best, new Solver().solve(new Game("tictactoe")).best];
`;
const IMPORTS = { kinarow: "./node_modules/kinarow/kinarow.js", "kinarow/judge": "./node_modules/kinarow/judge.js" };
const FIRST_LOAD = ["index.html", "icon.svg", "page.css", "page.js", "judge_bg.wasm"];
const SCRIPT = '<script type="module" src="./main.js"></script>';

const root = mkdtempSync(join(tmpdir(), "kinarow-"));
const run = (program, ...words) => execFileSync(program, words, { cwd: root, encoding: "utf8" });
const files = {
  "package.json": '{ "type": "module" }',
  "main.js": PROGRAM,
  "typed.ts": `${PROGRAM}\n// @ts-expect-error\nnew Engine({ level: "perfect" });\n${SOLVING}`,
  "index.html": SCRIPT,
  "plain.html": `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>${SCRIPT}`,
};
for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text);
run("npm", "install", "--offline", join(BUILT, readdirSync(BUILT).find((name) => name.endsWith(".tgz"))));

const [browser, server] = await Promise.all([launch(), serve(root)]);
after(async () => {
  server.close();
  await browser.close();
  rmSync(root, { recursive: true });
});

async function assertRuns(url) {
  const page = await browser.newPage();
  const said = page.waitForEvent("console", (message) => message.text().startsWith("winner"));
  await page.goto(url);
  assert.equal((await said).text(), "winner first");
  await page.close();
}

test("it runs in Node.js", () => assert.equal(run(process.execPath, "main.js"), "winner first\n"));

test("its types check", () => {
  const tsc = join(import.meta.dirname, "../../node_modules/typescript/bin/tsc");
  assert.equal(run(process.execPath, tsc, "--noEmit", "--strict", "--target", "es2022", "--module", "nodenext", "typed.ts"), "");
});

test("it runs in a browser with no bundler", () => assertRuns(`${server.url}plain.html`));

test("it runs as Vite builds it", async () => {
  await vite.build({ root, base: "./", logLevel: "error" });
  await assertRuns(`${server.url}dist/`);
});

test("it runs under Vite's server", async () => {
  const dev = await vite.createServer({ root, logLevel: "error", server: { host: "127.0.0.1" } });
  try {
    await assertRuns((await dev.listen()).resolvedUrls.local[0]);
  } finally {
    await dev.close();
  }
});

// Sizes differ by some percent between compilers and versions of zlib, so each limit leaves a fifth or more to spare.
test("the downloads stay small", (context) => {
  const [site, installed] = [join(BUILT, "site"), join(root, "node_modules/kinarow")];
  const downloads = [
    ["the page's first board", site, FIRST_LOAD, 400_000],
    ["the page with its engine", site, [...FIRST_LOAD, "engine.js", "engine_bg.wasm"], 1_450_000],
    ["the whole page", site, readdirSync(site).filter((name) => name !== "connect4.book"), 3_200_000],
    ["Connect Four's book", site, ["connect4.book"], 400_000],
    ...[["kinarow", 1_750_000], ["engine", 1_150_000], ["judge", 280_000]].map(([name, most]) => (
      [`the module ${name}`, installed, [`${name}.js`, `${name}_bg.js`, `${name}_bg.wasm`], most]
    )),
  ];
  for (const [title, folder, names, most] of downloads) {
    const bytes = names.reduce((sum, name) => sum + gzipSync(readFileSync(join(folder, name))).length, 0);
    context.diagnostic(`${title}: ${bytes} bytes gzipped`);
    assert.ok(bytes < most, `${title} is ${bytes} bytes gzipped, and may be ${most}`);
  }
});
