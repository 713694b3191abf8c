// The package's engine against the native one, in nodes a second: `npm run speed`.
// The two take turns at the same short searches, so that the machine's drift cancels.

import init from "kinarow";
import { searchInWasm, startNative } from "./contenders.js";

const ROUNDS = 31;
const TARGET = 0.4;
const POSITIONS = [
  { rules: "gomoku", moves: "h8 h9 j10 g9 i7 i9", nodes: 30_000 },
  { rules: "standard", moves: "c3 d5 f4 e4", nodes: 30_000 },
  { rules: "renju", moves: "h8 i9 j6 i7 i8", nodes: 30_000 },
  { rules: "connect4", moves: "d1 d2", nodes: 100_000 },
  { rules: "connect6", moves: "j10 k11 i11", nodes: 10_000 },
];

const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];
const percent = (share) => `${Math.round(100 * share)}%`;
const rate = ({ nodes, seconds }) => nodes / seconds;
const medianRate = (answers) => Math.round(quantile(answers.map(rate), 0.5)).toLocaleString("en");

await init();
const native = startNative("lto");
console.log("| Rules | Native, nodes/s | WebAssembly, nodes/s | Share (quartiles) |\n| --- | ---: | ---: | --- |");
for (const { rules, moves, nodes } of POSITIONS) {
  const [ours, theirs] = [[], []];
  for (let seed = 0; seed < ROUNDS; seed++) {
    const search = { rules, level: "full", seed, nodes, moves: moves.split(" ") };
    theirs.push(await native.search(search));
    ours.push(searchInWasm(search));
  }
  const shares = ours.map((answer, round) => rate(answer) / rate(theirs[round]));
  const [low, median, high] = [0.25, 0.5, 0.75].map((share) => quantile(shares, share));
  console.log(`| ${rules} | ${medianRate(theirs)} | ${medianRate(ours)} | ${percent(median)} (${percent(low)} to ${percent(high)}) |`);
  if (median < TARGET) process.exitCode = 1;
}
native.close();
