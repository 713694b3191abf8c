/** Asks before a forbidden point is played. It stands away from the finger, so that no second tap can answer it. */

import type { App } from "../app.ts";
import { makeStep } from "../board/pick.ts";
import { find, wire } from "../dom.ts";
import { lastTapY } from "../taps.ts";

export function mountFoul(app: App): void {
  const dialog = find("#foul-dialog", HTMLDialogElement);
  const play = wire("#play-foul", () => {
    const { foul } = app.state;
    if (foul) makeStep(app, foul);
  });
  const cancel = (): void => app.update({ foul: null });
  wire("#avoid-foul", cancel);
  dialog.addEventListener("cancel", cancel);
  // A tap beside it leaves the focus on the safe answer.
  dialog.addEventListener("mousedown", (event) => event.preventDefault());
  app.watch(() => {
    const { state: { foul }, position, game, sides } = app;
    if (!foul) return dialog.close();
    if (dialog.open) return;
    find("#foul-title").textContent = `${foul} is forbidden`;
    find("#foul-note").textContent = `It makes ${position.forbidden[foul] === "overline" ? "an" : "a"} ${position.forbidden[foul]}, so ${sides[game.toMove]} would lose the game.`;
    play.textContent = `Play ${foul} and lose`;
    dialog.className = lastTapY() < innerHeight / 2 ? "low" : "high";
    dialog.showModal();
  });
}
