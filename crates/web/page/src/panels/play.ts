/** Undo, redo, hint, pass and resign, and who sits in each seat. */

import type { Seat } from "kinarow/judge";
import type { App } from "../app.ts";
import { makeStep } from "../board/pick.ts";
import { stoneIcon } from "../board/stones.ts";
import { enable, find, wire } from "../dom.ts";
import { canRedo, canUndo, redo, resign, setOpponent, undo } from "../game/play.ts";
import { LEVELS, SEATS } from "../game/session.ts";
import { refill } from "../refill.ts";
import { rememberOpponent } from "../storage/opponent.ts";

/** Under an opening rule, the colours do not tell two people apart. */
export const SEAT_NAMES: Record<Seat, string> = { opener: "Player 1", other: "Player 2" };

export function levelOptions(): HTMLOptionElement[] {
  return LEVELS.map((level) => new Option(`Engine: ${level}`, level));
}

function mountSeat(app: App, seat: Seat): void {
  const select = find(`#seat-${seat} select`, HTMLSelectElement);
  const person = new Option("", "");
  select.append(person, ...levelOptions());
  select.addEventListener("change", () => {
    const level = LEVELS.find((each) => each === select.value);
    const opponent = level ? { seat, level } : null;
    rememberOpponent(opponent);
    setOpponent(app, opponent);
  });
  app.watch(() => {
    const { game, style, sides, session: { engine } } = app;
    const side = game.side(seat);
    person.text = engine && engine.seat !== seat ? "You" : game.opening ? SEAT_NAMES[seat] : "A person";
    select.value = engine?.seat === seat ? engine.level : "";
    find(`#seat-${seat} b`).textContent = sides[side];
    find(`#seat-${seat} small`).textContent = game.colour(seat) ? "" : "for now";
    find(`#seat-${seat}`).classList.toggle("acting", !app.isOver && game.seatToAct === seat);
    refill(find(`#seat-${seat} span`), [stoneIcon(style, side)]);
  });
}

export function mountPlay(app: App): void {
  for (const seat of SEATS) mountSeat(app, seat);
  const buttons: [HTMLElement, () => boolean][] = [
    [wire("#undo", () => undo(app)), () => canUndo(app)],
    [wire("#redo", () => redo(app)), () => canRedo(app.session)],
    [wire("#hint", () => app.update({ isHintWanted: true })), () => !app.isOver && !app.isEnginesTurn],
    [wire("#pass", () => makeStep(app, "pass")), () => app.isOpen && !app.game.isInOpening],
    [wire("#resign", () => resign(app)), () => !app.isOver && app.path.length > 0],
  ];
  app.watch(() => {
    if (app.session.mode !== "play") return;
    for (const [button, isEnabled] of buttons) enable(button, isEnabled());
    find("#pass").hidden = !app.game.allowsPass;
  });
}
