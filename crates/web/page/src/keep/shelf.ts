/** The games that this browser keeps: each under its own key, so that tabs do not overwrite each other. */

import { type Sheet, isBlank } from "../game/sheet.ts";
import { warn } from "../notices.ts";
import { cause } from "../words.ts";
import { decode, encode, savedAt } from "./stored.ts";

const PREFIX = "kinarow.game.";

export interface Kept {
  key: string;
  text: string;
}

/** What a tab remembers through a reload: its game, and all that storage would not take. */
interface TabState {
  key?: string;
  unsaved?: [string, string][];
}

export class Shelf {
  /** The game in hand. */
  key = newKey();
  /** Its text when this tab last read or wrote it. */
  private seen: string | null = null;
  private readonly unsaved = new Map((history.state as TabState | null)?.unsaved);
  private hasWarned = false;

  /** Every game, the latest first. */
  list(): Kept[] {
    const stored = attempt(() => Object.keys(localStorage)) ?? [];
    const keys = new Set([...this.unsaved.keys(), ...stored.filter((key) => key.startsWith(PREFIX))]);
    const kept = [...keys].map((key) => ({ key, text: this.read(key) ?? "" }));
    return kept.sort((one, other) => savedAt(other.text) - savedAt(one.text));
  }

  /** This tab's game before a reload, or else the latest. */
  resume(): Sheet | null {
    const all = this.list();
    const kept = all.find(({ key }) => key === (history.state as TabState | null)?.key) ?? all[0];
    try {
      return kept ? this.take(kept) : null;
    } catch (error) {
      warn(`Your last game cannot be opened: ${cause(error)}. It stays in My games.`);
      return null;
    }
  }

  /** Makes a kept game the one in hand. Throws if it is damaged. */
  take({ key, text }: Kept): Sheet {
    const sheet = decode(text);
    [this.key, this.seen] = [key, text];
    this.noteInTab();
    return sheet;
  }

  /** Leaves the game in hand, so that the next to be saved gets a place of its own. */
  leave(sheet: Sheet): void {
    if (isBlank(sheet) && this.read(this.key) === this.seen) this.remove(this.key);
    [this.key, this.seen] = [newKey(), null];
  }

  save(sheet: Sheet): void {
    // If another tab has changed the game meanwhile, both versions are kept.
    if (this.read(this.key) !== this.seen) this.key = newKey();
    this.seen = encode(sheet, Date.now());
    try {
      localStorage.setItem(this.key, this.seen);
      this.unsaved.delete(this.key);
    } catch {
      this.unsaved.set(this.key, this.seen);
      if (!this.hasWarned) warn("This browser will not store your games, so they last only as long as this tab. Save those you want to keep.");
      this.hasWarned = true;
    }
    this.noteInTab();
  }

  remove(key: string): void {
    this.unsaved.delete(key);
    attempt(() => localStorage.removeItem(key));
    this.noteInTab();
  }

  /** Also takes a link out of the address, so that a reload does not open it again. */
  noteInTab(): void {
    const state: TabState = { key: this.key, unsaved: [...this.unsaved] };
    if (location.hash === "" && JSON.stringify(state) === JSON.stringify(history.state)) return;
    attempt(() => history.replaceState(state, "", location.pathname + location.search));
  }

  private read(key: string): string | null {
    return this.unsaved.get(key) ?? attempt(() => localStorage.getItem(key));
  }
}

function newKey(): string {
  return PREFIX + Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
}

/** A browser may refuse any use of its storage. */
export function attempt<T>(use: () => T): T | null {
  try {
    return use();
  } catch {
    return null;
  }
}
