/** Stepping through a game's tree. */

import type { App } from "../app.ts";
import { enable, wire } from "../dom.ts";
import { at } from "../game/session.ts";
import { shownLine, study } from "../game/study.ts";

/** The step beside the last one, among those that follow the same position. */
function sibling({ tree, path }: App, shift: number): string[] {
  const [parent, step] = [path.slice(0, -1), path.at(-1)];
  const siblings = at(tree, parent, () => tree.children);
  const other = step === undefined ? undefined : siblings[siblings.indexOf(step) + shift];
  return other ? [...parent, other] : path;
}

/** Where each button leads. */
const TARGETS: Record<string, (app: App) => string[]> = {
  "#to-start": () => [],
  "#back": ({ path }) => path.slice(0, -1),
  "#forward": ({ tree, path }) => [...path, ...tree.children.slice(0, 1)],
  "#to-end": shownLine,
  "#line-above": (app) => sibling(app, -1),
  "#line-below": (app) => sibling(app, 1),
};

export function mountStudy(app: App): void {
  const buttons = Object.entries(TARGETS).map(([selector, target]) => [wire(selector, () => study(app, target(app))), target] as const);
  app.watchSession(() => {
    for (const [button, target] of buttons) enable(button, target(app).join() !== app.path.join());
  });
}
