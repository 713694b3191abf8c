/** What games and sides are called, and how they look. */

import type { Game, Player } from "kinarow";
import { clipped } from "../words.ts";
import { type Names, type Sheet, inspect } from "./sheet.ts";

/** A wooden board with stones, a frame with discs, or paper with marks. */
export type Look = "wood" | "frame" | "paper";

const LONGEST_SIDE_ON_PAPER = 6;

export const SIDES: Record<Look, Record<Player, string>> = {
  wood: { first: "Black", second: "White" },
  frame: { first: "Red", second: "Yellow" },
  paper: { first: "X", second: "O" },
};

export const PRESETS = [
  { rules: "gomoku", title: "Gomoku", gist: "Five in a row" },
  { rules: "connect4", title: "Connect Four", gist: "Discs drop" },
  { rules: "tictactoe", title: "Tic-tac-toe", gist: "3×3" },
  { rules: "standard", title: "Standard", gist: "Exactly five" },
  { rules: "renju", title: "Renju", gist: "Black has fouls" },
  { rules: "omok", title: "Omok", gist: "No double-three" },
  { rules: "caro", title: "Caro", gist: "Unblocked five" },
  { rules: "connect6", title: "Connect6", gist: "Two at a time" },
];

/** The words of a rules string that can be ticked. */
export const VARIANTS: Record<string, string> = {
  exact: "A longer line does not win",
  blockable: "A line blocked at both ends does not win",
  gravity: "Stones drop down their column",
  misere: "Who makes a line loses",
  wrap: "Lines go on across the edges",
};

const MEANINGS: Record<string, string> = {
  ...VARIANTS,
  renju: "Black loses by a double-three, a double-four or a longer line",
  omok: "A longer line does not win, and a double-three loses",
};

export function lookOf(game: Game): Look {
  if (game.hasGravity) return "frame";
  return Math.max(game.width, game.height) <= LONGEST_SIDE_ON_PAPER ? "paper" : "wood";
}

export function ofRules<T>(rules: string, look: (game: Game) => T): T {
  return inspect({ rules, start: null, opening: null, steps: [] }, look);
}

export function presetOf(game: Game): (typeof PRESETS)[number] | undefined {
  return PRESETS.find(({ rules }) => ofRules(rules, (preset) => preset.rules) === game.rules);
}

export function titleOf(game: Game): string {
  return presetOf(game)?.title ?? `${game.k} in a row on ${game.width}×${game.height}`;
}

export function describeRules(game: Game): string {
  const sentences = [
    `${game.k} in a row on ${game.width}×${game.height}: across, up or diagonally`,
    game.stonesPerTurn > 1 ? `After the first stone, each turn has ${game.stonesPerTurn}` : undefined,
    ...game.rules.split(",").map((word) => MEANINGS[word]),
  ];
  return `${sentences.filter(Boolean).join(". ")}.`;
}

/** Who played whom, if anyone is named. */
export function pairing({ first, second }: Names): string | null {
  return (first ?? second) === null ? null : `${clipped(first ?? "?")} – ${clipped(second ?? "?")}`;
}

export function opponentOf({ names, engine }: Sheet): string {
  return pairing(names) ?? (engine ? `against the engine (${engine.level})` : "two people");
}

/** How the game stands, in a few words. */
export function standing(game: Game): string {
  const { first, second } = SIDES[lookOf(game)];
  return game.brief([first, second]);
}
