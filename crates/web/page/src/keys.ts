/** The keyboard: shortcuts, each of which presses a button, and a focus that is never dropped. */

import type { App } from "./app.ts";
import { find } from "./dom.ts";
import type { Mode } from "./game/session.ts";

const SHORTCUTS: Record<Mode, Record<string, string>> = {
  play: { u: "#undo", r: "#redo", h: "#hint" },
  study: {
    u: "#back", r: "#forward", h: "#analyse", delete: "#delete-step",
    arrowleft: "#back", arrowright: "#forward", arrowup: "#line-above", arrowdown: "#line-below", home: "#to-start", end: "#to-end",
  },
  setup: {},
};

export function mountKeys(app: App): void {
  addEventListener("keydown", (event) => {
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    const isElsewhere = document.querySelector("dialog[open], select:focus, textarea:focus") !== null;
    const target = SHORTCUTS[app.session.mode][event.key.toLowerCase()];
    if (!target || isModified || isElsewhere || event.defaultPrevented) return;
    event.preventDefault();
    if (!event.repeat || !find(target).hasAttribute("data-once")) find(target).click();
  });
}

/** When the control that has the focus goes away, the board takes it; in Study, the button for the next move. */
export function keepFocus(app: App): void {
  let focused: Element | null = null;
  addEventListener("focusin", () => (focused = document.activeElement));
  const mend = (): void => {
    if (!focused || focused.checkVisibility() || document.querySelector("dialog[open]")) return;
    find(app.session.mode === "study" ? "#forward" : "#board [tabindex='0']").focus({ preventScroll: true });
  };
  app.watch(mend);
  addEventListener("close", mend, true);
  addEventListener("click", mend);
}
