/** Goes through a file, and lists a page of the games that fit a search. */

import { Game, GameRecord, GameTree, type ReadError, type ReadOptions, type Stored, read } from "kinarow";
import { SIDES, type Sides, pairing, styleOf, summarise } from "../game/names.ts";
import type { Facts } from "../game/session.ts";
import { checkSize } from "../limits.ts";
import { cause, clipped } from "../words.ts";

export interface Search {
  file: Blob;
  /** Its `rules` serve only the games that state none. */
  options: ReadOptions;
  /** The rules for a game that cannot be read without any, if the options have none. */
  lastResort: string;
  query: string;
  /** The matches that are wanted, counted from 0. */
  from: number;
  to: number;
}

export interface FileGame {
  tree: Stored;
  facts: Facts;
  record: Stored;
}

export interface Entry {
  number: number;
  title: string;
  /** How the game ended, or why it cannot be opened. */
  note: string;
  game: FileGame | null;
  /** What had to be assumed. */
  warnings: string[];
}

export interface Listing {
  entries: Entry[];
  matches: number;
  total: number;
  /** Whether a game states no rules, and was given some. */
  lacksRules: boolean;
  /** Whether an option may make a listed game readable. */
  hasRemedy: boolean;
}

type Item = GameRecord | ReadError;

function* items(content: ArrayBuffer | string, options: ReadOptions): Generator<Item, undefined> {
  const errors: ReadError[] = [];
  const reader = read(content, { ...options, onError: (error) => errors.push(error) });
  try {
    for (let next = reader.next(); ; next = reader.next()) {
      yield* errors.splice(0);
      if (next.done) return;
      yield next.value;
    }
  } finally {
    reader.free();
  }
}

function discard(item: Item | undefined): void {
  if (item instanceof GameRecord) item.free();
}

/** Each game under its own rule, or else as a second reader with the given rules has it; and whether that was so. */
function* underRules(content: ArrayBuffer, { options, lastResort }: Search): Generator<[Item, boolean]> {
  const second = items(content, { ...options, rules: options.rules ?? lastResort });
  let [behind, lacksRules] = [0, false];
  for (const own of items(content, { ...options, rules: undefined })) {
    lacksRules = own instanceof GameRecord ? own.isRuleAssumed && options.rules !== undefined : own.remedy === "rules";
    if (!lacksRules) {
      behind += 1;
      yield [own, false];
      continue;
    }
    for (; behind > 0; behind -= 1) discard(second.next().value);
    discard(own);
    const { value } = second.next();
    if (value) yield [value, true];
  }
  // Without rules, a whole file may have been one error.
  if (lacksRules) for (const item of second) yield [item, true];
  second.return(undefined);
}

/** What the sides are called under some rules. Throws unless the page can show their board. */
function sidesUnder(rules: string): Sides {
  const empty = new Game(rules);
  try {
    checkSize(empty);
    return SIDES[styleOf(empty)];
  } finally {
    empty.free();
  }
}

function toFileGame(record: GameRecord, tree: GameTree): FileGame {
  const empty = new GameTree(tree.rules, { start: tree.start, blocked: tree.blocked });
  const bare = record.withTree(empty);
  const { names: [first, second], event, date, comments } = bare;
  const game = { tree: tree.toJSON(), facts: { names: { first, second }, event, date, comment: comments.join("\n") || null }, record: bare.toJSON() };
  for (const each of [empty, bare]) each.free();
  return game;
}

function describe(number: number, item: Item, isGivenRules: boolean): Entry {
  const broken = (note: string): Entry => ({ number, title: "Cannot be opened", note, game: null, warnings: [] });
  // The package's advice names its options, which the page's form stands for.
  if (!(item instanceof GameRecord)) return broken(cause(item.cause ?? item));
  let sides: Sides | undefined;
  try {
    sides = sidesUnder(item.rules);
    const tree = item.tree();
    const [game, { title, note }] = [toFileGame(item, tree), summarise(tree)];
    tree.free();
    const warnings = [...(isGivenRules || item.isRuleAssumed ? [`no rules are stated; taken as ${title}`] : []), ...item.warnings];
    const facts = [game.facts.event, game.facts.date].flatMap((fact) => (fact ? [clipped(fact)] : []));
    return { number, title: pairing(game.facts) ?? title, note: [note, ...facts].join(" · "), game, warnings };
  } catch (error) {
    return broken(cause(error, sides));
  }
}

/** Letters are compared without their case and accents. */
function folded(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** A number finds that game, and words find the games that have them all among their names, event and date. */
function fits(item: Item, number: number, query: string): boolean {
  if (query === "" || query === String(number)) return true;
  const text = item instanceof GameRecord ? folded([...item.names, item.event, item.date].join("\n")) : "";
  return folded(query).split(/\s+/).every((word) => text.includes(word));
}

export async function list(search: Search): Promise<Listing> {
  const listing: Listing = { entries: [], matches: 0, total: 0, lacksRules: false, hasRemedy: false };
  for (const [item, isGivenRules] of underRules(await search.file.arrayBuffer(), search)) {
    listing.total += 1;
    listing.lacksRules ||= isGivenRules;
    if (fits(item, listing.total, search.query)) {
      if (listing.matches >= search.from && listing.matches < search.to) {
        listing.entries.push(describe(listing.total, item, isGivenRules));
        listing.hasRemedy ||= !(item instanceof GameRecord) && item.remedy !== null;
      }
      listing.matches += 1;
    }
    discard(item);
  }
  return listing;
}

/** The first game of a text. */
export function readOne(text: string): FileGame {
  const [item] = items(text, {});
  if (!(item instanceof GameRecord)) throw item ?? new Error("the file holds no game");
  return toFileGame(item, item.tree());
}
