/** What the board shows: taken from the page's state once, for the eye and for screen readers. */

import type { Game, Player } from "kinarow/judge";
import type { App } from "../app.ts";
import type { Sides } from "../game/names.ts";
import { PLAYERS } from "../game/session.ts";
import { nextMoment } from "../game/study.ts";
import { spokenValue } from "../search/values.ts";
import type { Candidate } from "../workers/analysis.ts";

/** An opening's zone is a central square of at most 9×9. With more cells, it has none. */
const LARGEST_ZONE = 81;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

export interface Scene {
  stones: Map<string, Player>;
  blocked: string[];
  toMove: Player;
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
  /** The moves that follow in the tree, each with a letter if there are several. */
  next: Map<string, string>;
  offers: string[];
  /** The cells that an opening confines the next stone to. */
  zone: string[];
}

function bySide(cells: Record<Player, string[]>): [string, Player][] {
  return PLAYERS.flatMap((player) => cells[player].map((cell): [string, Player] => [cell, player]));
}

function zoneOf(game: Game): string[] {
  if (!game.isInOpening || game.opening === "swap2" || game.offersToMake > 0 || game.offers.length > 0) return [];
  const cells = game.legalCells;
  const zone = [...cells, ...game.moves];
  return cells.length > 0 && zone.length <= LARGEST_ZONE && zone.length < game.width * game.height ? zone : [];
}

function nextMoves(children: string[]): Map<string, string> {
  return new Map(children.map((step, index) => [step.replace("+", ""), children.length > 1 ? LETTERS.charAt(index) : ""]));
}

export function sceneOf(app: App): Scene {
  const { game, session: { mode, draft }, state: { findings, hint, isAnalysing } } = app;
  const bare: Scene = {
    stones: new Map(bySide(mode === "setup" && draft ? draft : game.stones)),
    blocked: mode === "setup" && draft ? draft.blocked : game.blocked,
    toMove: game.toMove,
    numbers: new Map(), last: [], lines: [], forbidden: {}, threats: [], candidates: [], hints: [], next: new Map(), offers: [], zone: [],
  };
  if (mode === "setup") return bare;
  const played = { ...bare, last: game.lastTurn, lines: game.lines, forbidden: app.position.forbidden, offers: game.offers, zone: zoneOf(game) };
  if (mode === "play") return { ...played, hints: (hint ?? []).map((step) => step.replace("+", "")) };
  const better = nextMoment(app)?.best;
  return {
    ...played,
    numbers: new Map(game.moves.map((move, index) => [move, index + 1])),
    threats: isAnalysing || findings ? bySide(game.winning) : [],
    candidates: findings?.candidates ?? [],
    hints: better ? [better] : [],
    next: nextMoves(app.tree.children),
  };
}

export function describeCell(scene: Scene, cell: string, sides: Sides): string {
  const stone = scene.stones.get(cell);
  const candidate = scene.candidates.find(({ move }) => move === cell);
  const facts = [
    cell,
    stone ? sides[stone] : scene.blocked.includes(cell) ? "blocked" : "empty",
    scene.last.includes(cell) && "last move",
    scene.lines.some((line) => line.includes(cell)) && "in the line",
    scene.offers.includes(cell) && "offered",
    !stone && scene.zone.includes(cell) && "allowed by the opening",
    cell in scene.forbidden && `forbidden: ${scene.forbidden[cell]}`,
    ...scene.threats.map(([threat, player]) => threat === cell && `${sides[player]} would win here`),
    candidate && spokenValue(candidate),
    scene.hints.includes(cell) && "suggested",
    scene.next.has(cell) && `next move ${scene.next.get(cell)}`.trim(),
  ];
  return facts.filter(Boolean).join(", ");
}
