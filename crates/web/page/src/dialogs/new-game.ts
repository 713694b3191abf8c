/** The form for a new game. */

import { type Game, GameTree, type Opening } from "kinarow/judge";
import type { App } from "../app.ts";
import { stoneIcon } from "../board/stones.ts";
import { field, find, html } from "../dom.ts";
import { OPENINGS, PRESETS, VARIANTS, describeRules, presetOf, styleOf } from "../game/names.ts";
import { LEVELS, type Session, newSession, ofRules, using } from "../game/session.ts";
import { MAX_SIDE } from "../limits.ts";
import { levelOptions } from "../panels/play.ts";
import { lastOpponent, rememberOpponent } from "../storage/opponent.ts";
import { capitalised, cause } from "../words.ts";
import { mountDialog } from "./dialog.ts";

const OWN = { rules: "", title: "Your own", gist: "Size and rules" };
const ROOM_PER_OBSTACLE = 5;
const NUMBERS = { width: "the width", height: "the height", k: "the length of a line", stones: "the number of stones a turn" };

function tile({ rules, title, gist }: typeof OWN): HTMLElement {
  const styles = rules ? ([ofRules(rules, styleOf), ofRules(rules, styleOf)] as const) : (["paper", "frame"] as const);
  const sample = html("span", { class: "sample" }, stoneIcon(styles[0], "first"), stoneIcon(styles[1], "second"));
  const radio = html("input", { type: "radio", name: "preset", value: rules });
  return html("label", {}, radio, sample, html("b", {}, title), html("span", { class: "note" }, gist));
}

function ownRules(form: HTMLFormElement): string {
  const number = (name: keyof typeof NUMBERS): number => {
    const value = Number(field(form, name));
    if (Number.isInteger(value) && value >= 1 && value <= MAX_SIDE) return value;
    throw new Error(`${NUMBERS[name]} must be a whole number from 1 to ${MAX_SIDE}`);
  };
  const numbers = [`${number("width")}x${number("height")}`, `k=${number("k")}`, `stones=${number("stones")}`];
  return [...numbers, ...Object.keys(VARIANTS).filter((word) => field(form, word))].join(",");
}

/** Random cells. Where there is room they keep off the edges, since an obstacle matters little there. */
function obstacles({ cells }: Game, count: number): string[] {
  const inner = cells.slice(1, -1).flatMap((row) => row.slice(1, -1));
  const free = inner.length >= ROOM_PER_OBSTACLE * count ? inner : cells.flat();
  if (2 * count > free.length) throw new Error(`this board is too small for ${count} obstacles`);
  return Array.from({ length: count }).flatMap(() => free.splice(Math.floor(Math.random() * free.length), 1));
}

function sessionOf(form: HTMLFormElement): Session {
  const level = LEVELS.find((each) => each === field(form, "level"));
  const [rules, opening] = [field(form, "preset") || ownRules(form), (field(form, "opening") || null) as Opening | null];
  const seat = field(form, "seat") === "opener" ? "opener" : "other";
  const blocked = ofRules(rules, (game) => obstacles(game, Number(field(form, "obstacles"))));
  return newSession(new GameTree(rules, { opening, blocked }), { engine: level ? { level, seat } : null });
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
  select("opening").append(...Object.entries(OPENINGS).map(([name, { title }]) => new Option(title, name)));
  for (const name of Object.keys(NUMBERS)) input(name).max = String(MAX_SIDE);

  /** Shows what the form means, and gives its game unless there is something wrong. */
  const check = (): Session | null => {
    find("#own-rules").hidden = field(form, "preset") !== "";
    select("seat").disabled = field(form, "level") === "";
    find("#new-error").textContent = find("#new-rules").textContent = "";
    try {
      const session = sessionOf(form);
      find("#new-rules").textContent = using(session.tree.toGame(), describeRules);
      return session;
    } catch (error) {
      find("#new-error").textContent = `${capitalised(cause(error))}.`;
      return null;
    }
  };

  const dialog = mountDialog("new", () => {
    const [{ game }, opponent] = [app, lastOpponent()];
    const preset = presetOf(game)?.rules ?? "";
    find(`#presets [value="${preset}"]`, HTMLInputElement).checked = true;
    if (!preset) {
      const numbers = { width: game.width, height: game.height, k: game.k, stones: game.stonesPerTurn };
      for (const [name, value] of Object.entries(numbers)) input(name).valueAsNumber = value;
      for (const word of Object.keys(VARIANTS)) input(word).checked = game.rules.split(",").includes(word);
    }
    [select("level").value, select("seat").value, select("opening").value] = [opponent?.level ?? "", opponent?.seat ?? "other", game.opening ?? ""];
    check()?.tree.free();
  });
  form.addEventListener("input", () => check()?.tree.free());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const session = check();
    if (!session) return find("#new-error").scrollIntoView({ block: "nearest" });
    dialog.close();
    rememberOpponent(session.engine);
    app.begin(session);
  });
}
