/** Analysis: the engine and the solver take turns, each time for longer, until there is a proof or time is up. */

import { type Analysis, type By, Engine, type Game, type GameTree, type MoveValue, type Player, Solver, type Stored, type WinTree } from "kinarow/engine";
import { briefValue, isDecided } from "../search/values.ts";

const ROUND_SECONDS = [0.3, 1.5, 6, 24];
const BEST_MOVES = 5;
/** With more moves than this, only the first round tries to solve them all, unless the engine sees the end. */
const FEW_MOVES = 50;
/** So many moves of one value would hide the board. */
const MOST_ALIKE = 25;
const FORCED_WIN_STONES = 21;
const PROOF_SECONDS = 20;
/** A phone can spare this much. */
const SOLVER_BYTES = 64 << 20;

export interface Question {
  game: Stored;
  book: ArrayBuffer | undefined;
}

export interface Candidate {
  move: string;
  /** The points that the side to move can expect, from 0 to 1. */
  expected: number;
  isProved: boolean;
  /** The stones until the game ends, if that is known exactly. */
  plies: number | null;
  line: string[];
}

export interface Findings {
  /** The best first. */
  candidates: Candidate[];
  depth: number;
  /** Whether every move's exact value is known. */
  isSolved: boolean;
  /** One of the many moves that are left out of a solution, since they all have the same value. */
  others?: Candidate;
  isFinal: boolean;
}

function estimated({ best, expected, proved, line }: Analysis): Candidate {
  return { move: best, expected, isProved: proved, plies: null, line };
}

function solved(values: MoveValue[], mover: Player): Findings {
  const candidates = values.map(({ move, result, plies }): Candidate => {
    const expected = result === "draw" ? 0.5 : Number(result === mover);
    return { move, expected, isProved: true, plies: result === "draw" ? null : (plies ?? null), line: [move] };
  });
  // The winner hurries, and the loser delays.
  const haste = ({ expected, plies }: Candidate): number => (plies ?? 0) * (expected === 1 ? 1 : -1);
  candidates.sort((one, other) => other.expected - one.expected || haste(one) - haste(other));
  const counts = new Map<string, number>();
  for (const value of candidates.map(briefValue)) counts.set(value, (counts.get(value) ?? 0) + 1);
  const most = Math.max(MOST_ALIKE, ...counts.values());
  const others = candidates.find((each) => counts.get(briefValue(each)) === most);
  const shown = candidates.filter((each, rank) => rank === 0 || !others || briefValue(each) !== briefValue(others));
  return { candidates: shown, others, depth: 0, isSolved: true, isFinal: true };
}

function forcedWin(solver: Solver, game: Game, time: number): Candidate | null {
  const { result, plies, line } = solver.solveWithin(game, FORCED_WIN_STONES, { time });
  if (result !== game.toMove || !line?.[0]) return null;
  return { move: line[0], expected: 1, isProved: true, plies: plies ?? null, line };
}

let tools: { engine: Engine; solver: Solver; hasBook: boolean } | undefined;

/** They are kept for their tables, until the book arrives. */
function toolsWith(book: ArrayBuffer | undefined): { engine: Engine; solver: Solver } {
  if (!tools || (book && !tools.hasBook)) {
    tools?.engine.free();
    tools?.solver.free();
    tools = { engine: new Engine({ book }), solver: new Solver({ memory: SOLVER_BYTES, book }), hasBook: Boolean(book) };
  }
  return tools;
}

export interface Proof extends Pick<WinTree, "result" | "plies" | "complete"> {
  /** Each way that the win can go, to its end, with the longest defence first. */
  lines: string[][];
}

/** Every line from a tree's cursor to a leaf. */
function linesOf(tree: GameTree, before: string[] = []): string[][] {
  const { children } = tree;
  if (children.length === 0) return before.length > 0 ? [before] : [];
  return children.flatMap((step) => {
    tree.play(step);
    const lines = linesOf(tree, [...before, step]);
    tree.back();
    return lines;
  });
}

/** A win by continuous fours or threats. */
export function prove(game: Game, { by }: { by: By }): Proof {
  const solver = new Solver({ memory: SOLVER_BYTES });
  try {
    const { result, plies, complete, tree } = solver.solveTree(game, by, null, { time: PROOF_SECONDS });
    const lines = tree ? linesOf(tree) : [];
    tree?.free();
    return { result, plies, complete, lines };
  } finally {
    solver.free();
  }
}

export function analyse(game: Game, { book }: Question, report: (findings: Findings) => void): Findings {
  const { engine, solver } = toolsWith(book);
  let findings: Findings = { candidates: [], depth: 0, isSolved: false, isFinal: false };
  let win: Candidate | null = null;

  const show = (found: Candidate[], depth: number): void => {
    // Each round starts from the shallows again.
    if (depth < findings.depth && !found[0]?.isProved) return;
    const candidates = win ? [win, ...found.filter(({ move }) => move !== win?.move)] : found;
    report((findings = { ...findings, candidates, depth }));
  };
  const onDepth = (best: Analysis[]): void => show(best.map(estimated), Math.max(...best.map(({ depth }) => depth)));

  for (const [round, time] of ROUND_SECONDS.entries()) {
    onDepth(engine.analyse(game, BEST_MOVES, { time, onDepth }));
    if (round === 0 || game.legalCells.length <= FEW_MOVES || findings.candidates.slice(0, 1).some(isDecided)) {
      const { allMoves } = solver.solve(game, { time, allMoves: true });
      if (allMoves) return solved(allMoves, game.toMove);
    }
    win ??= forcedWin(solver, game, time / 4);
    show(findings.candidates, findings.depth);
  }
  return { ...findings, isFinal: true };
}
