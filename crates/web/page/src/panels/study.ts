/** Stepping through a game. */

import type { App } from "../app.ts";
import { wire } from "../dom.ts";
import { stepTo } from "../game/moves.ts";

const STEPS = { "#to-start": -Infinity, "#back": -1, "#forward": 1, "#to-end": Infinity };

export function mountStudy(app: App): void {
  for (const [selector, step] of Object.entries(STEPS)) {
    const stepped = (): App["sheet"] => stepTo(app.sheet, app.sheet.study.at + step);
    const button = wire(selector, () => app.edit(stepped()));
    app.watch(() => (button.disabled = stepped().study.at === app.sheet.study.at));
  }
}
