/** What games, sides and steps are called, and how they look. The workers use this too, so it loads no module. */

import type { Game, GameTree, Opening, Player } from "kinarow/judge";
import { clipped, counted } from "../words.ts";
import type { Facts, Session } from "./session.ts";

/** A wooden board with stones, a frame with discs, or paper with marks. */
export type Style = "wood" | "frame" | "paper";
export type Sides = Record<Player, string>;

const LONGEST_SIDE_ON_PAPER = 6;

export const SIDES: Record<Style, Sides> = {
  wood: { first: "Black", second: "White" },
  frame: { first: "Red", second: "Yellow" },
  paper: { first: "X", second: "O" },
};

/** `size` and `words` are the two parts of the rules, as the package spells them. */
export const PRESETS = [
  { rules: "gomoku", size: "15x15", words: "k=5", title: "Gomoku", gist: "Five in a row" },
  { rules: "connect4", size: "7x6", words: "k=4,gravity", title: "Connect Four", gist: "Discs drop" },
  { rules: "tictactoe", size: "3x3", words: "k=3", title: "Tic-tac-toe", gist: "3×3" },
  { rules: "standard", size: "15x15", words: "k=5,exact", title: "Standard", gist: "Exactly five" },
  { rules: "renju", size: "15x15", words: "renju", title: "Renju", gist: "Black has fouls" },
  { rules: "omok", size: "15x15", words: "omok", title: "Omok", gist: "No double-three" },
  { rules: "caro", size: "15x15", words: "k=5,exact,blockable", title: "Caro", gist: "Unblocked five" },
  { rules: "connect6", size: "19x19", words: "k=6,stones=2", title: "Connect6", gist: "Two at a time" },
];
type Preset = (typeof PRESETS)[number];

export const OPENINGS: Record<Opening, { title: string; gist: string }> = {
  swap2: { title: "Swap2", gist: "the first player places three stones, and the second takes a colour or places two more" },
  "soosyrv-8": { title: "Soosõrv-8", gist: "colours may be swapped after the third and the fourth stone, and White picks the fifth among Black’s offers" },
  "taraguchi-10": { title: "Taraguchi-10", gist: "colours may be swapped after each of the first five stones, unless Black makes ten offers for the fifth" },
};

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

export function styleOf(game: Pick<Game, "hasGravity" | "width" | "height">): Style {
  if (game.hasGravity) return "frame";
  return Math.max(game.width, game.height) <= LONGEST_SIDE_ON_PAPER ? "paper" : "wood";
}

/** The preset that has a game's rules, on a board of any size. */
function familyOf({ rules, width, height }: Game): Preset | undefined {
  const words = rules.split(",").filter((word) => word !== `${width}x${height}`).join();
  return PRESETS.find((preset) => preset.words === words);
}

export function presetOf(game: Game): Preset | undefined {
  const family = familyOf(game);
  return family?.size === `${game.width}x${game.height}` ? family : undefined;
}

export function titleOf(game: Game): string {
  return presetOf(game)?.title ?? `${familyOf(game)?.title ?? `${game.k} in a row`} on ${game.width}×${game.height}`;
}

export function describeRules(game: Game): string {
  const opening = game.opening && OPENINGS[game.opening];
  const sentences = [
    `${game.k} in a row on ${game.width}×${game.height}: across, up or diagonally`,
    game.stonesPerTurn > 1 && `After the first stone, each turn has ${game.stonesPerTurn}`,
    ...game.rules.split(",").map((word) => MEANINGS[word]),
    game.blocked.length > 0 && `No line passes through ${game.blocked.length > 1 ? `the ${game.blocked.length} obstacles` : "the obstacle"}`,
    opening && `In ${opening.title}, ${opening.gist}`,
    !game.hasRoomForALine && "Nobody can win: the board has no room for such a line",
  ];
  return `${sentences.filter(Boolean).join(". ")}.`;
}

/** A step as the move list shows it. */
export function stepName(step: string, sides: Sides): string {
  const choices: Record<string, string> = { black: `take ${sides.first}`, white: `take ${sides.second}`, place: "place two more", offer: "make ten offers" };
  return choices[step] ?? (/^\d+$/.test(step) ? `ask for ${counted(Number(step), "offer")}` : step.replace("+", "offer "));
}

/** Who played whom, if anyone is named. */
export function pairing({ names: { first, second } }: Facts): string | null {
  return (first ?? second) === null ? null : `${clipped(first ?? "?")} – ${clipped(second ?? "?")}`;
}

export function opponentOf({ facts, engine, record }: Session): string {
  return pairing(facts) ?? (engine ? `against the engine (${engine.level})` : record ? "from a file" : "two people");
}

/** How a tree's game stands at the cursor, in a few words. */
export function standing(tree: Pick<GameTree, "brief">, { first, second }: Sides): string {
  return tree.brief([first, second]);
}

/** The title of a tree's game, and a note on how its main line stands. The cursor goes to the end of that. */
export function summarise(tree: Pick<GameTree, "brief" | "goToLast" | "toGame">): { title: string; note: string; style: Style } {
  tree.goToLast();
  const game = tree.toGame();
  const style = styleOf(game);
  const summary = { title: titleOf(game), note: `${standing(tree, SIDES[style])} · ${counted(game.moves.length, "move")}`, style };
  game.free();
  return summary;
}
