/** The three modes, each with its panel. */

import type { App } from "../app.ts";
import { find, wire } from "../dom.ts";
import { switchTo } from "../game/moves.ts";
import { MODES } from "../game/sheet.ts";

export function mountModes(app: App): void {
  for (const mode of MODES) {
    const tab = wire(`[data-mode=${mode}]`, () => app.edit(switchTo(app.sheet, mode)));
    const panel = find(`#${mode}`);
    app.watch(() => {
      tab.ariaPressed = String(app.sheet.mode === mode);
      panel.hidden = app.sheet.mode !== mode;
    });
  }
}
