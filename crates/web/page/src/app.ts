/** The page's state. Every change goes through `update`, and every part of the page then redraws. */

import type { Foul, Game, Player } from "kinarow";
import { type Look, SIDES, lookOf } from "./game/names.ts";
import { type Position, type Sheet, freePosition, gamePosition, isBlank, played, toGame } from "./game/sheet.ts";
import type { Kept, Shelf } from "./keep/shelf.ts";
import { warn } from "./notices.ts";
import type { Findings } from "./search/analysis.ts";
import { cause } from "./words.ts";

/** What is known about the position on the board. It is forgotten when that changes. */
interface AboutPosition {
  /** The cell that the next tap will play. */
  aim: string | null;
  isHintWanted: boolean;
  hint: string[] | null;
  findings: Findings | null;
}

export interface State extends AboutPosition {
  sheet: Sheet;
  isAnalysing: boolean;
  /** The share of the review that is done, while one runs. */
  reviewed: number | null;
  /** The stone that a tap sets up; `null` erases. */
  tool: Player | null;
}

const NOTHING_KNOWN: AboutPosition = { aim: null, isHintWanted: false, hint: null, findings: null };

function shownPosition(sheet: Sheet): Position {
  if (sheet.mode === "play") return gamePosition(sheet);
  return sheet.mode === "study" ? freePosition(sheet, played(sheet.study)) : { ...freePosition(sheet, []), start: null };
}

/** In a position that was crafted for it, the package gives up. */
function forbiddenIn(game: Game): Record<string, Foul> {
  try {
    return game.forbidden ?? {};
  } catch (error) {
    warn(`The forbidden points are not marked: ${cause(error)}.`);
    return {};
  }
}

export class App {
  state: State;
  /** The position on the board. Under a draft, that is the empty board. */
  position: Position;
  game: Game;
  forbidden: Record<string, Foul>;
  readonly shelf: Shelf;
  private readonly watchers: (() => void)[] = [];

  constructor(shelf: Shelf, sheet: Sheet) {
    this.shelf = shelf;
    this.state = { ...NOTHING_KNOWN, sheet, isAnalysing: false, reviewed: null, tool: "first" };
    this.position = shownPosition(sheet);
    this.game = toGame(this.position);
    this.forbidden = forbiddenIn(this.game);
  }

  get sheet(): Sheet {
    return this.state.sheet;
  }

  get look(): Look {
    return lookOf(this.game);
  }

  get sides(): Record<Player, string> {
    return SIDES[this.look];
  }

  get isOver(): boolean {
    return this.game.done;
  }

  get isEnginesTurn(): boolean {
    return this.sheet.mode === "play" && !this.isOver && this.game.seatToAct === this.sheet.engine?.seat;
  }

  /** Whether a person can place a stone now. */
  get isOpen(): boolean {
    return !this.isOver && !this.isEnginesTurn && this.game.choices.length === 0;
  }

  /** Calls `watcher` now, and after every change. */
  watch(watcher: () => void): void {
    this.watchers.push(watcher);
    watcher();
  }

  update(changes: Partial<State>): void {
    this.apply(changes, changes.sheet !== undefined);
  }

  /** Changes the game in hand. With `null`, there is nothing to do. */
  edit(sheet: Sheet | null): void {
    if (sheet) this.update({ sheet });
  }

  /** Turns to another game, and says whether the one in hand was worth keeping. */
  begin(sheet: Sheet): boolean {
    const isKept = !isBlank(this.sheet);
    this.shelf.leave(this.sheet);
    this.update({ sheet, isAnalysing: false, reviewed: null });
    return isKept;
  }

  /** Turns to a kept game. */
  resume(kept: Kept): void {
    this.shelf.leave(this.sheet);
    this.apply({ sheet: this.shelf.take(kept), isAnalysing: false, reviewed: null }, false);
  }

  private apply(changes: Partial<State>, isToSave: boolean): void {
    const sheet = changes.sheet ?? this.sheet;
    const position = shownPosition(sheet);
    const hasMoved = sheet.mode !== this.sheet.mode || JSON.stringify(position) !== JSON.stringify(this.position);
    if (hasMoved) {
      // An illegal move throws here, before anything has changed.
      const game = toGame(position);
      this.game.free();
      [this.position, this.game, this.forbidden] = [position, game, forbiddenIn(game)];
    }
    this.state = { ...this.state, ...(hasMoved ? NOTHING_KNOWN : {}), ...changes };
    if (isToSave) this.shelf.save(sheet);
    for (const watcher of this.watchers) watcher();
  }
}
