/** From a file's record to a sheet, and back. */

import { type Game, GameRecord, read } from "kinarow";
import { type Sheet, freePosition, gamePosition, inspect, newSheet, wholeLine } from "./sheet.ts";

/** The moves and choices that led to a game's position. It is wound back on the way. */
function unwind(game: Game): string[] {
  const steps: string[] = [];
  for (let step = game.undo(); step !== null; step = game.undo()) steps.push(step);
  return steps.reverse();
}

export function toSheet(record: GameRecord): Sheet {
  const { rules, start, names: [first, second] } = record;
  newSheet({ rules }); // Refuses a board that is too large, before anything is played on it.
  const game = record.toGame();
  try {
    const source = record.write("sgf").text;
    return newSheet({ rules, start, names: { first, second }, source, opening: game.opening, game: wholeLine(unwind(game)), mode: "study" });
  } finally {
    game.free();
  }
}

/** Looks at the record of the file that a sheet came from. */
export function inspectSource<T>(source: string, look: (record: GameRecord) => T): T {
  const reader = read(source);
  const { value: record } = reader.next();
  reader.free();
  if (!record) throw new Error("the file holds no game");
  try {
    return look(record);
  } finally {
    record.free();
  }
}

function baseRecord(sheet: Sheet, game: Game): GameRecord {
  if (sheet.source !== null) return inspectSource(sheet.source, (record) => record.withGame(game));
  const names = { ...sheet.names };
  const engineColour = sheet.engine && game.colour(sheet.engine.seat);
  if (engineColour) names[engineColour] ??= "kinarow";
  return new GameRecord(game, { names: [names.first, names.second] });
}

/** The game as it stands, with all that its file had, and perhaps one more variation. The caller frees it. */
export function toRecord(sheet: Sheet, variation: string[] | null): GameRecord {
  if (!variation) return inspect(gamePosition(sheet), (game) => baseRecord(sheet, game));
  // The moves that an SGF game leaves become a variation.
  const record = inspect(freePosition(sheet, variation), (game) => baseRecord(sheet, game));
  const source = record.write("sgf").text;
  record.free();
  return toRecord({ ...sheet, source }, null);
}
