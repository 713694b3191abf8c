/** Shortcuts. Each presses a button, so it does nothing while that is disabled. */

import type { App } from "./app.ts";
import { find } from "./dom.ts";
import type { Mode } from "./game/sheet.ts";

const SHORTCUTS: Record<Mode, Record<string, string>> = {
  play: { u: "#undo", r: "#redo", h: "#hint" },
  study: { u: "#back", r: "#forward", h: "#analyse", arrowleft: "#back", arrowright: "#forward", home: "#to-start", end: "#to-end" },
  setup: {},
};

export function mountKeys(app: App): void {
  addEventListener("keydown", (event) => {
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    const isElsewhere = event.target instanceof HTMLSelectElement || document.querySelector("dialog[open]") !== null;
    const selector = SHORTCUTS[app.sheet.mode][event.key.toLowerCase()];
    if (!selector || isModified || isElsewhere || event.defaultPrevented) return;
    event.preventDefault();
    find(selector).click();
  });
}
