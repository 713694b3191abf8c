/** The ways in which a sheet's game goes on, and back. */

import type { Player, Seat, Start } from "kinarow";
import {
  type Line, type Mode, type Sheet,
  freePosition, gamePosition, inspect, isTrying, movesOf, played, sharedLength, wholeLine, withoutChoices,
} from "./sheet.ts";

/** The line after these steps. What came next is kept if it starts with them. */
function extended(line: Line, steps: string[]): Line {
  const next = [...played(line), ...steps];
  return sharedLength(next, line.steps) === next.length ? { ...line, at: next.length } : wholeLine(next);
}

export function play(sheet: Sheet, steps: string[]): Sheet {
  const game = wholeLine([...played(sheet.game), ...steps]);
  return { ...sheet, game, study: isTrying(sheet) ? sheet.study : withoutChoices(game), review: null };
}

function seatToAct(sheet: Sheet, at: number): Seat {
  return inspect(gamePosition({ ...sheet, game: { ...sheet.game, at } }), (game) => game.seatToAct);
}

/** The game at a person's last turn, if there was one. */
export function undo(sheet: Sheet): Sheet | null {
  let at = sheet.game.at - 1;
  while (at >= 0 && seatToAct(sheet, at) === sheet.engine?.seat) at -= 1;
  return at < 0 ? null : { ...sheet, game: { ...sheet.game, at } };
}

/** The game at a person's next turn, if moves were taken back. */
export function redo(sheet: Sheet): Sheet | null {
  const end = sheet.game.steps.length;
  let at = sheet.game.at + 1;
  while (at < end && seatToAct(sheet, at) === sheet.engine?.seat) at += 1;
  return at > end ? null : { ...sheet, game: { ...sheet.game, at } };
}

/** Plays a move in Study. The game itself stays as it is. */
export function tryMove(sheet: Sheet, move: string): Sheet {
  const inGame = extended({ steps: movesOf(sheet), at: sheet.study.at }, [move]);
  const tried = extended(sheet.study, [move]);
  const followsGame = sharedLength(played(tried), movesOf(sheet)) === tried.at;
  return { ...sheet, study: followsGame ? inGame : tried };
}

export function stepTo(sheet: Sheet, at: number): Sheet {
  const { steps } = sheet.study;
  return { ...sheet, mode: "study", study: { steps, at: Math.max(0, Math.min(at, steps.length)) } };
}

/** Study, after so many of the game's own moves. */
export function studyGameAt(sheet: Sheet, at: number): Sheet {
  return { ...sheet, mode: "study", study: { steps: movesOf(sheet), at } };
}

export function switchTo(sheet: Sheet, mode: Mode): Sheet {
  if (mode === "setup") return { ...sheet, mode, draft: sheet.draft ?? shownStones(sheet) };
  // A draft that was only looked at is dropped, so that the next one starts from the board as it is then.
  const before = sheet.draft && [played(sheet.study), played(withoutChoices(sheet.game))];
  const isUntouched = before?.some((moves) => JSON.stringify(stonesAfter(sheet, moves)) === JSON.stringify(sheet.draft));
  const study = sheet.mode === "play" && !isTrying(sheet) ? withoutChoices(sheet.game) : sheet.study;
  return { ...sheet, mode, study, draft: isUntouched ? null : sheet.draft };
}

function shownStones(sheet: Sheet): Start {
  return stonesAfter(sheet, played(sheet.mode === "study" ? sheet.study : withoutChoices(sheet.game)));
}

function stonesAfter(sheet: Sheet, moves: string[]): Start {
  return inspect(freePosition(sheet, moves), ({ stones, toMove }) => ({ ...stones, toMove }));
}

/** The draft with this stone on a cell; or with none, if it was there already. */
export function toggled(draft: Start, cell: string, player: Player | null): Start {
  const side = (own: Player): string[] => {
    const others = draft[own].filter((each) => each !== cell);
    return own === player && !draft[own].includes(cell) ? [...others, cell] : others;
  };
  return { ...draft, first: side("first"), second: side("second") };
}
