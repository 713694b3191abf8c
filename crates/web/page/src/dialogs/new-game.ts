/** The form for a new game. */

import { levels } from "kinarow";
import type { App } from "../app.ts";
import { stoneIcon } from "../board/stones.ts";
import { field, find, html } from "../dom.ts";
import { PRESETS, VARIANTS, describeRules, lookOf, ofRules, presetOf } from "../game/names.ts";
import { type Sheet, newSheet } from "../game/sheet.ts";
import { MAX_SIDE } from "../limits.ts";
import { levelOptions } from "../panels/play.ts";
import { capitalised, cause } from "../words.ts";
import { mountDialog } from "./dialog.ts";

const OWN = { rules: "", title: "Your own", gist: "Size and rules" };

function tile({ rules, title, gist }: typeof OWN): HTMLElement {
  const looks = rules ? ([ofRules(rules, lookOf), ofRules(rules, lookOf)] as const) : (["paper", "frame"] as const);
  const sample = html("span", { class: "sample" }, stoneIcon(looks[0], "first"), stoneIcon(looks[1], "second"));
  const radio = html("input", { type: "radio", name: "preset", value: rules });
  return html("label", {}, radio, sample, html("b", {}, title), html("span", { class: "note" }, gist));
}

function rulesOf(form: HTMLFormElement): string {
  const number = (name: string): number => Number(field(form, name));
  const numbers = [`${number("width")}x${number("height")}`, `k=${number("k")}`, `stones=${number("stones")}`];
  return field(form, "preset") || [...numbers, ...Object.keys(VARIANTS).filter((word) => field(form, word))].join(",");
}

function sheetOf(form: HTMLFormElement): Sheet {
  const level = levels().find((each) => each === field(form, "level"));
  return newSheet({
    rules: rulesOf(form),
    opening: field(form, "opening") ? "swap2" : null,
    engine: level ? { level, seat: field(form, "seat") === "opener" ? "opener" : "other" } : null,
  });
}

export function mountNewGame(app: App): void {
  const form = find("#new-form", HTMLFormElement);
  const select = (name: string): HTMLSelectElement => find(`#new-form [name=${name}]`, HTMLSelectElement);
  const input = (name: string): HTMLInputElement => find(`#new-form [name=${name}]`, HTMLInputElement);
  const checkbox = ([name, meaning]: [string, string]): HTMLElement =>
    html("label", { class: "check" }, html("input", { type: "checkbox", name }), `${meaning} (${name})`);
  find("#presets").append(...[...PRESETS, OWN].map(tile));
  find("#variants").append(...Object.entries(VARIANTS).map(checkbox));
  select("level").append(...levelOptions(), new Option("Another person", ""));
  input("width").max = input("height").max = String(MAX_SIDE);

  /** Shows what the form means, and gives its game unless there is something wrong. */
  const check = (): Sheet | null => {
    find("#own-rules").hidden = field(form, "preset") !== "";
    select("seat").disabled = field(form, "level") === "";
    find("#new-error").textContent = find("#new-rules").textContent = "";
    try {
      const sheet = sheetOf(form);
      const opening = sheet.opening ? " In swap2, the first player places three stones, and the second picks a colour." : "";
      find("#new-rules").textContent = ofRules(sheet.rules, describeRules) + opening;
      return sheet;
    } catch (error) {
      find("#new-error").textContent = `${capitalised(cause(error))}.`;
      return null;
    }
  };

  const dialog = mountDialog("new", () => {
    const { game, sheet } = app;
    const preset = presetOf(game)?.rules ?? "";
    find(`#presets [value="${preset}"]`, HTMLInputElement).checked = true;
    if (!preset) {
      const numbers = { width: game.width, height: game.height, k: game.k, stones: game.stonesPerTurn };
      for (const [name, value] of Object.entries(numbers)) input(name).valueAsNumber = value;
      for (const word of Object.keys(VARIANTS)) input(word).checked = game.rules.split(",").includes(word);
    }
    if (sheet.engine) [select("level").value, select("seat").value] = [sheet.engine.level, sheet.engine.seat];
    check();
  });
  select("level").value = "medium";
  form.addEventListener("input", check);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const sheet = check();
    if (!sheet) return;
    dialog.close();
    app.begin(sheet);
  });
}
