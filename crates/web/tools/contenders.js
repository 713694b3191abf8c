// The same search by the package and by the native engine.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { Engine, Game } from "kinarow";

/** That of examples/native.rs. */
const MEMORY = 2 << 20;

/**
 * @typedef {{ rules: string, level: string, seed: number, nodes: number, moves: string[] }} Search
 * @typedef {{ best: string, nodes: number, seconds: number }} Answer
 */

/** @type {(search: Search) => Answer} */
export function searchInWasm({ rules, level, seed, nodes, moves }) {
  const [engine, game] = [new Engine({ level, seed, memory: MEMORY }), new Game(rules, { moves })];
  engine.search(game, { nodes: 1 });
  const start = performance.now();
  const found = engine.search(game, { nodes });
  const seconds = (performance.now() - start) / 1000;
  engine.free();
  return { best: found.best, nodes: found.nodes, seconds };
}

/** @type {(profile: string) => { search: (search: Search) => Promise<Answer>, close: () => void }} */
export function startNative(profile) {
  const flags = ["run", "--quiet", "--profile", profile, "--package", "kinarow-web", "--example", "native"];
  const child = spawn("cargo", flags, { cwd: import.meta.dirname, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function search({ rules, level, seed, nodes, moves }) {
    child.stdin.write(`${[rules, level, seed, nodes, ...moves].join(" ")}\n`);
    const { value } = await lines.next();
    if (value === undefined) throw new Error("the native engine has ended");
    const [best, searched, seconds] = value.split(" ");
    return { best, nodes: Number(searched), seconds: Number(seconds) };
  }
  return { search, close: () => child.stdin.end() };
}
