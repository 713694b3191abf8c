/** Looks for a win by continuous fours (VCF) or threats (VCT), and adds it to the tree with every defence that matters. */

import type { By } from "kinarow/engine";
import type { App } from "../app.ts";
import { enable, wire } from "../dom.ts";
import { tell } from "../notices.ts";
import { counted } from "../words.ts";
import type { Proof } from "../workers/analysis.ts";

const NAMES: Record<By, string> = { fours: "VCF", threats: "VCT" };

export function showProof(app: App, by: By, { result, plies, complete, lines }: Proof): void {
  const [side, kind] = [app.sides[app.game.toMove], `by continuous ${by}`];
  const [line] = lines;
  app.update({ proving: null });
  if (result === "unknown") return tell(`Time ran out before a win ${kind} was found or ruled out.`);
  if (!line?.[0]) return tell(`${side} has no win ${kind}.`);
  const [first, verdict] = [line[0], `${side} wins ${kind}, in ${counted(plies ?? line.length, "stone")}.`];
  app.edit(({ tree }) => {
    for (const each of lines) tree.addVariation(each);
    tree.play(first);
    if (!tree.comment?.includes(verdict)) tree.comment = [tree.comment, verdict].filter(Boolean).join("\n");
  });
  tell(`${verdict} The win is now in the move list, with ${complete ? "every defence that matters" : "the defences that there was time for"}.`);
}

export function mountForcedWin(app: App): void {
  for (const by of ["fours", "threats"] as const) {
    const toggle = wire(`#find-${by}`, () => app.update({ proving: app.state.proving === by ? null : by }));
    app.watch(() => {
      toggle.textContent = `${app.state.proving === by ? "Stop" : "Find"} ${NAMES[by]}`;
      enable(toggle, !app.isOver && !app.game.isInOpening);
      // The solver refuses these rules, under which a threat does not force the next stone.
      toggle.hidden = app.game.hasGravity || app.game.stonesPerTurn > 1 || app.game.rules.includes("misere");
    });
  }
}
