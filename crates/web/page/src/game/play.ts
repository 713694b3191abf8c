/** What Play does to a game. It works on the main line, and moves that are taken back stay in the tree. */

import type { Seat } from "kinarow/judge";
import type { App } from "../app.ts";
import { tell } from "../notices.ts";
import { type Opponent, type Session, newSession, treeOf } from "./session.ts";

export function otherSeat(seat: Seat): Seat {
  return seat === "opener" ? "other" : "opener";
}

/** Starts a new game from the position on the board. */
export function branchOff(app: App, engine: Opponent | null): void {
  app.begin(newSession(treeOf(app.tree, app.path), { engine }));
  tell("This is a new game. The one you came from is in My games, as it was.");
}

/** Changes the game, or a new copy of it if it is fixed. */
function editOwn(app: App, change: (session: Session) => void): void {
  if (app.session.isFixed) branchOff(app, app.session.engine);
  app.edit(change);
}

export function play(app: App, steps: string[]): void {
  editOwn(app, (session) => {
    for (const step of steps) session.tree.play(step);
    session.tree.endHere();
    session.isSketch = false;
  });
}

export function setOpponent(app: App, engine: Opponent | null): void {
  editOwn(app, (session) => (session.engine = engine));
}

export function resign(app: App): void {
  editOwn(app, ({ tree, engine }) => tree.resign(engine ? otherSeat(engine.seat) : tree.seatToAct));
}

function hasResigned({ tree, isFixed }: Session): boolean {
  return !isFixed && tree.ending !== null;
}

export function canUndo({ session, tree, path }: App): boolean {
  return hasResigned(session) || tree.line([]).slice(1, path.length + 1).some(({ seat }) => seat !== session.engine?.seat);
}

/** Takes back a resignation, or goes back to a person's last turn. */
export function undo(app: App): void {
  app.edit((session) => {
    const { tree, engine, isFixed } = session;
    if (hasResigned(session)) tree.ending = null;
    else if (engine) tree.takeBack(otherSeat(engine.seat));
    else tree.back();
    if (!isFixed) tree.endHere();
  });
}

export function canRedo({ tree, isFixed }: Session): boolean {
  return isFixed ? tree.path.length < tree.mainLine.length : tree.children.length > 0 && !tree.isOver;
}

/** Goes on to a person's next turn. */
export function redo(app: App): void {
  app.edit((session) => {
    const { tree, engine } = session;
    do tree.redo();
    while (tree.seatToAct === engine?.seat && canRedo(session));
  });
}
