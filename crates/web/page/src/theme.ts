/** Light or dark: as the system has it, until the button says else. */

import { wire } from "./dom.ts";
import { attempt } from "./storage/store.ts";

const KEY = "kinarow.theme";

export function mountTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = attempt(() => localStorage.getItem(KEY));
  const isDark = (): boolean => (chosen ? chosen === "dark" : system.matches);
  const show = (): void => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    toggle.ariaPressed = String(isDark());
  };
  const toggle = wire("#theme", () => {
    const theme = isDark() ? "light" : "dark";
    chosen = theme;
    attempt(() => localStorage.setItem(KEY, theme));
    show();
  });
  system.addEventListener("change", show);
  show();
}
