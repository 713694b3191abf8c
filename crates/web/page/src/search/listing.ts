/** Goes through a file, and lists the games that fit a search. */

import { type GameRecord, type ReadError, type ReadOptions, read } from "kinarow";
import { pairing, standing, titleOf } from "../game/names.ts";
import { toSheet } from "../game/record.ts";
import { type Sheet, gamePosition, inspect } from "../game/sheet.ts";
import { cause, clipped, counted } from "../words.ts";

const MOST_LISTED = 100;

export interface Entry {
  number: number;
  title: string;
  /** How the game ended, or why it cannot be opened. */
  note: string;
  sheet: Sheet | null;
  /** What the reader had to assume. */
  warnings: string[];
  /** The option that may make it readable. */
  remedy: string | null;
}

export interface Listing {
  entries: Entry[];
  matches: number;
  total: number;
}

function broken(number: number, error: unknown): Entry {
  // The package's advice names its options, which the page's form stands for.
  const { remedy = null, cause: note = cause(error) } = error as Partial<ReadError>;
  return { number, title: "Cannot be opened", note, sheet: null, warnings: [], remedy };
}

function describe(number: number, record: GameRecord): Entry {
  try {
    const sheet = toSheet(record);
    const warnings = record.isRuleAssumed ? ["no rule is stated; taken as gomoku", ...record.warnings] : record.warnings;
    return inspect(gamePosition(sheet), (game) => {
      const facts = [standing(game), counted(game.moves.length, "move"), record.event, record.date];
      const note = facts.flatMap((fact) => (fact ? [clipped(fact)] : [])).join(" · ");
      return { number, title: pairing(sheet.names) ?? titleOf(game), note, sheet, warnings, remedy: null };
    });
  } catch (error) {
    return broken(number, error);
  }
}

export async function list({ file, options, query }: { file: Blob; options: ReadOptions; query: string }): Promise<Listing> {
  const listing: Listing = { entries: [], matches: 0, total: 0 };
  const offer = (names: (string | null)[], entry: (number: number) => Entry): void => {
    listing.total += 1;
    const isNamed = names.some((name) => name?.toLowerCase().includes(query.toLowerCase()));
    if (query !== "" && query !== String(listing.total) && !isNamed) return;
    listing.matches += 1;
    if (listing.entries.length < MOST_LISTED) listing.entries.push(entry(listing.total));
  };
  const onError = (error: ReadError): void => offer([], (number) => broken(number, error));
  const reader = read(await file.arrayBuffer(), { ...options, onError });
  for (const record of reader) {
    offer(record.names, (number) => describe(number, record));
    record.free();
  }
  reader.free();
  return listing;
}
