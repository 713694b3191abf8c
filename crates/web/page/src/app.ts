/** The page's state. Every change goes through `App`, and every part of the page then redraws. */

import type { By } from "kinarow/engine";
import { type Foul, type Game, GameTree, type Stored, type TreeNode } from "kinarow/judge";
import type { Tool } from "./game/draft.ts";
import { SIDES, type Sides, type Style, styleOf } from "./game/names.ts";
import { type Review, type Session, isBlank } from "./game/session.ts";
import { warn } from "./notices.ts";
import type { GameStore } from "./storage/store.ts";
import { cause } from "./words.ts";
import type { Findings } from "./workers/analysis.ts";

/** What is known about the position on the board. It is forgotten when that changes. */
interface AboutPosition {
  /** The cell that the next tap will play. */
  aim: string | null;
  /** A forbidden point that was picked, and is being asked about. */
  foul: string | null;
  isHintWanted: boolean;
  hint: string[] | null;
  findings: Findings | null;
  /** The kind of forced win that is being looked for. */
  proving: By | null;
  /** Why the engine could not find its move. */
  failure: string | null;
}

export interface State extends AboutPosition {
  isAnalysing: boolean;
  /** The line under review, and the share of it that is done. */
  reviewing: { line: string[]; share: number } | null;
  tool: Tool;
  /** The card that Study shows. A wide window shows the moves beside either of the others. */
  card: "moves" | "analysis" | "review";
}

/** The position at the tree's cursor. */
interface Position {
  /** Another number for each position that is shown. */
  id: number;
  /** What tells it from the one before. */
  key: string;
  path: string[];
  game: Game;
  forbidden: Record<string, Foul>;
}

const NOTHING_KNOWN: AboutPosition = { aim: null, foul: null, isHintWanted: false, hint: null, findings: null, proving: null, failure: null };
/** Storing a large tree takes too long to do for each letter of a comment. */
const TYPING_MS = 300;

function keyOf({ tree, mode }: Session): string {
  return `${mode} ${tree.path.join()} ${String(tree.isOver)}`;
}

function positionOf(session: Session, id: number): Position {
  const position = { id, key: keyOf(session), path: session.tree.path, game: session.tree.toGame(), forbidden: {} };
  try {
    return { ...position, forbidden: position.game.forbidden ?? {} };
  } catch (error) {
    // In a position that was crafted for it, the package gives up.
    warn(`The forbidden points are not marked: ${cause(error)}.`);
    return position;
  }
}

export class App {
  session: Session;
  state: State = { ...NOTHING_KNOWN, isAnalysing: false, reviewing: null, tool: "first", card: "moves" };
  position: Position;
  readonly store: GameStore;
  /** Counts the changes to the session and its cursor. */
  private revision = 0;
  private readonly watchers: (() => void)[] = [];
  private readonly beforeEdit: (() => void)[] = [];
  private typing: number | undefined;

  constructor(store: GameStore, session: Session) {
    [this.store, this.session, this.position] = [store, session, positionOf(session, 0)];
  }

  get tree(): GameTree {
    return this.session.tree;
  }

  get path(): string[] {
    return this.position.path;
  }

  get game(): Game {
    return this.position.game;
  }

  get node(): TreeNode | undefined {
    return this.tree.line(this.path)[0];
  }

  get style(): Style {
    return styleOf(this.game);
  }

  get sides(): Sides {
    return SIDES[this.style];
  }

  /** Whether no step can follow. Study can go on after a resignation. */
  get isOver(): boolean {
    return this.session.mode === "play" ? this.tree.isOver : this.game.done;
  }

  get isEnginesTurn(): boolean {
    return this.session.mode === "play" && !this.isOver && this.game.seatToAct === this.session.engine?.seat;
  }

  /** Whether a person can name a cell now. */
  get isOpen(): boolean {
    return !this.isOver && !this.isEnginesTurn && this.game.choices.length === 0;
  }

  /** Calls `watcher` now, and after every change. */
  watch(watcher: () => void): void {
    this.watchers.push(watcher);
    watcher();
  }

  /** As `watch`, but only for changes to the session and its cursor. */
  watchSession(watcher: () => void): void {
    let seen = -1;
    this.watch(() => {
      if (seen !== this.revision) watcher();
      seen = this.revision;
    });
  }

  /** Calls `listener` once, when the game is next changed or left. */
  onNextEdit(listener: () => void): void {
    this.beforeEdit.push(listener);
  }

  /** Changes what is not stored. */
  update(changes: Partial<State>): void {
    this.state = { ...this.state, ...changes };
    for (const watcher of this.watchers) watcher();
  }

  /** Moves the cursor, or changes the mode. */
  look(change: (session: Session) => void): void {
    change(this.session);
    this.store.saveView(this.session);
    this.refresh();
  }

  /** Changes the game in hand, and stores it. */
  edit(change: (session: Session) => void): void {
    this.willEdit();
    change(this.session);
    this.store.save(this.session);
    this.refresh();
  }

  /** Replaces the comment at the cursor. It is stored once the typing pauses. */
  setComment(text: string): void {
    this.willEdit();
    this.tree.comment = text;
    this.typing = window.setTimeout(() => this.flush(), TYPING_MS);
    this.refresh();
  }

  /** Stores a comment that is being typed. */
  flush(): void {
    if (this.typing !== undefined) this.store.save(this.session);
    clearTimeout(this.typing);
    this.typing = undefined;
  }

  /** Puts back an earlier tree of the game in hand, and shows it in Study. */
  restore(tree: Stored, review: Review | null): void {
    this.edit((session) => {
      session.tree.free();
      Object.assign(session, { tree: GameTree.fromJSON(tree), review, mode: "study" });
    });
  }

  /** Turns to a game that is not stored yet. */
  begin(session: Session): void {
    this.turnTo(session, () => {
      this.store.leave(isBlank(this.session));
      this.store.save(session);
    });
  }

  /** Turns to a stored game. */
  resume(session: Session, key: string): void {
    this.turnTo(session, () => {
      if (key !== this.store.key) this.store.leave(isBlank(this.session));
      this.store.take(key, session);
    });
  }

  private turnTo(session: Session, store: () => void): void {
    this.flush();
    this.willEdit();
    store();
    this.tree.free();
    [this.session, this.position.key] = [session, ""];
    this.refresh({ isAnalysing: false, reviewing: null });
  }

  private willEdit(): void {
    clearTimeout(this.typing);
    this.typing = undefined;
    for (const listener of this.beforeEdit.splice(0)) listener();
  }

  private refresh(changes: Partial<State> = {}): void {
    const hasMoved = keyOf(this.session) !== this.position.key;
    if (hasMoved) {
      this.game.free();
      this.position = positionOf(this.session, this.position.id + 1);
    }
    this.revision += 1;
    this.update({ ...(hasMoved ? NOTHING_KNOWN : {}), ...changes });
  }
}
