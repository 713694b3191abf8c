/** What the board shows: taken from the page's state once, for the eye and for screen readers. */

import type { Player } from "kinarow";
import type { App } from "../app.ts";
import { PLAYERS, type Sheet, isTrying, movesOf } from "../game/sheet.ts";
import type { Candidate } from "../search/analysis.ts";
import { spokenValue } from "../search/values.ts";

export interface Scene {
  stones: Map<string, Player>;
  /** The number of each stone's move, in Study. */
  numbers: Map<string, number>;
  /** The stones of the last turn. */
  last: string[];
  lines: string[][];
  forbidden: Record<string, string>;
  /** The cells where a side would win at once. */
  threats: [string, Player][];
  candidates: Candidate[];
  hints: string[];
}

function bySide(cells: Record<Player, string[]>): [string, Player][] {
  return PLAYERS.flatMap((player) => cells[player].map((cell): [string, Player] => [cell, player]));
}

/** The review's better move, if the game's next move was one that mattered. */
export function betterMove(sheet: Sheet): string | null {
  const next = sheet.mode === "study" && !isTrying(sheet) ? sheet.review?.[sheet.study.at] : null;
  return next && (next.label || next.turningPoint) && next.move === movesOf(sheet)[sheet.study.at] ? next.best : null;
}

export function sceneOf({ game, forbidden, sheet, state }: App): Scene {
  const { findings, hint, isAnalysing } = state;
  const isStudy = sheet.mode === "study";
  const better = betterMove(sheet);
  const isSetup = sheet.mode === "setup";
  return {
    stones: new Map(bySide(isSetup && sheet.draft ? sheet.draft : game.stones)),
    numbers: new Map(isStudy ? game.moves.map((move, index) => [move, index + 1]) : []),
    last: game.lastTurn,
    lines: game.lines,
    forbidden,
    threats: isStudy && (isAnalysing || findings) ? bySide(game.winning) : [],
    candidates: findings?.candidates ?? [],
    hints: hint ?? (better ? [better] : []),
  };
}

export function describeCell(scene: Scene, cell: string, sides: Record<Player, string>): string {
  const stone = scene.stones.get(cell);
  const candidate = scene.candidates.find(({ move }) => move === cell);
  const facts = [
    cell,
    stone ? sides[stone] : "empty",
    scene.last.includes(cell) && "last move",
    scene.lines.some((line) => line.includes(cell)) && "in the line",
    cell in scene.forbidden && `forbidden: ${scene.forbidden[cell]}`,
    ...scene.threats.map(([threat, player]) => threat === cell && `${sides[player]} would win here`),
    candidate && spokenValue(candidate),
    scene.hints.includes(cell) && "suggested",
  ];
  return facts.filter(Boolean).join(", ");
}
