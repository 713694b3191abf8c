/** Undo, redo, pass and hint, and who sits in each seat. */

import { type Seat, levels } from "kinarow";
import type { App } from "../app.ts";
import { makeMove } from "../board/pick.ts";
import { stoneIcon } from "../board/stones.ts";
import { find, refill, wire } from "../dom.ts";
import { redo, undo } from "../game/moves.ts";
import { SEATS } from "../game/sheet.ts";

/** A seat's colour, or its part in swap2 while it has none. */
export function actorName({ game, sides }: App, seat: Seat): string {
  const colour = game.colour(seat);
  return colour ? sides[colour] : { opener: "Player 1", other: "Player 2" }[seat];
}

export function levelOptions(): HTMLOptionElement[] {
  return levels().map((level) => new Option(`Engine: ${level}`, level));
}

function mountSeat(app: App, seat: Seat): void {
  const select = find(`#seat-${seat} select`, HTMLSelectElement);
  const person = new Option("", "");
  select.append(person, ...levelOptions());
  select.addEventListener("change", () => {
    const level = levels().find((each) => each === select.value);
    app.edit({ ...app.sheet, engine: level ? { seat, level } : null });
  });
  app.watch(() => {
    const { game, look, sheet: { engine } } = app;
    const colour = game.colour(seat);
    person.text = engine && engine.seat !== seat ? "You" : "A person";
    select.value = engine?.seat === seat ? engine.level : "";
    find(`#seat-${seat} b`).textContent = actorName(app, seat);
    find(`#seat-${seat}`).classList.toggle("acting", !app.isOver && game.seatToAct === seat);
    refill(find(`#seat-${seat} span`), colour ? [stoneIcon(look, colour)] : []);
  });
}

export function mountPlay(app: App): void {
  for (const seat of SEATS) mountSeat(app, seat);
  const undoButton = wire("#undo", () => app.edit(undo(app.sheet)));
  const redoButton = wire("#redo", () => app.edit(redo(app.sheet)));
  const passButton = wire("#pass", () => makeMove(app, "pass"));
  const hintButton = wire("#hint", () => app.update({ isHintWanted: true }));
  app.watch(() => {
    if (app.sheet.mode !== "play") return;
    undoButton.disabled = undo(app.sheet) === null;
    redoButton.disabled = redo(app.sheet) === null;
    hintButton.disabled = app.isOver || app.isEnginesTurn;
    passButton.hidden = !app.game.allowsPass;
    passButton.disabled = !app.isOpen || app.game.stonesToPlace > 0;
  });
}
