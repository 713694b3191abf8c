/** The games that this browser keeps: each under its own key, so that tabs do not overwrite each other. */

import type { Session } from "../game/session.ts";
import { warn } from "../notices.ts";
import { writeOverflow } from "./overflow.ts";
import { encode, encodeView, savedAt } from "./stored.ts";

const GAME = "kinarow.game.";
const VIEW = "kinarow.view.";

export interface Entry {
  key: string;
  text: string;
  view: string | null;
  /** When it was last shown, in milliseconds since 1970. */
  time: number;
}

/** What a tab remembers through a reload: its game, and all that is not stored yet. */
interface TabState {
  key?: string;
  unsaved?: [string, string][];
}

export class GameStore {
  /** The game in hand. */
  key = newKey();
  /** Its text when this tab last read or wrote it. */
  private seen: string | null = null;
  private readonly unsaved = new Map<string, string>();
  private isTabStale = true;
  private hasWarned = false;
  private readonly overflow: Map<string, string>;

  /** It takes what `readOverflow` gave. */
  constructor(overflow: Map<string, string>) {
    this.overflow = overflow;
    for (const [key, text] of (history.state as TabState | null)?.unsaved ?? []) {
      if (savedAt(text) >= savedAt(this.read(key))) this.write(key, text);
    }
  }

  /** Every game, the latest first. */
  list(): Entry[] {
    const keys = new Set([...this.unsaved.keys(), ...this.overflow.keys(), ...(attempt(() => Object.keys(localStorage)) ?? [])]);
    const entries = [...keys].filter((key) => key.startsWith(GAME)).map((key) => {
      const [text, view] = [this.read(key) ?? "", this.read(viewKey(key))];
      return { key, text, view, time: Math.max(savedAt(text), savedAt(view)) };
    });
    return entries.sort((one, other) => other.time - one.time);
  }

  /** This tab's game before a reload, or else the latest. */
  latest(): Entry | undefined {
    const all = this.list();
    return all.find(({ key }) => key === (history.state as TabState | null)?.key) ?? all[0];
  }

  /** Makes a stored game the one in hand. */
  take(key: string, session: Session): void {
    this.moveTo(key);
    this.saveView(session);
  }

  /** Leaves the game in hand, so that the next to be saved gets a place of its own. */
  leave(isBlank: boolean): void {
    if (isBlank && this.read(this.key) === this.seen) this.remove(this.key);
    this.moveTo(newKey());
  }

  save(session: Session): void {
    // If another tab has changed the game meanwhile, both versions are kept.
    if (this.read(this.key) !== this.seen) this.moveTo(newKey());
    this.write(this.key, (this.seen = encode(session)));
    this.saveView(session);
  }

  saveView(session: Session): void {
    if (this.seen === null) return this.save(session);
    this.write(viewKey(this.key), encodeView(session));
    this.noteInTab();
  }

  remove(key: string): void {
    for (const each of [key, viewKey(key)]) {
      this.forget(each);
      attempt(() => localStorage.removeItem(each));
    }
    this.noteInTab();
  }

  /** Takes back a `remove`. */
  putBack({ key, text, view }: Entry): void {
    this.write(key, text);
    if (view !== null) this.write(viewKey(key), view);
    this.noteInTab();
  }

  /** Also takes a link out of the address, so that a reload does not open it again. */
  noteInTab(): void {
    if (location.hash === "" && !this.isTabStale) return;
    const state: TabState = { key: this.key, unsaved: [...this.unsaved] };
    attempt(() => history.replaceState(state, "", location.pathname + location.search));
    this.isTabStale = false;
  }

  private moveTo(key: string): void {
    [this.key, this.seen, this.isTabStale] = [key, this.read(key), true];
  }

  private read(key: string): string | null {
    return this.unsaved.get(key) ?? this.overflow.get(key) ?? attempt(() => localStorage.getItem(key));
  }

  private write(key: string, text: string): void {
    try {
      localStorage.setItem(key, text);
      this.forget(key);
    } catch {
      this.unsaved.set(key, text);
      this.isTabStale = true;
      this.spill(key, text).then(() => this.noteSpilt(key, text), () => this.warnOnce());
    }
  }

  /** Leaves a key to `localStorage` alone. */
  private forget(key: string): void {
    this.isTabStale = this.unsaved.delete(key) || this.isTabStale;
    if (this.overflow.has(key)) this.spill(key, null).catch(() => null);
  }

  private spill(key: string, text: string | null): Promise<void> {
    const expected = this.overflow.get(key);
    if (text === null) this.overflow.delete(key);
    else this.overflow.set(key, text);
    return writeOverflow({ key, text, expected, spareKey: key.startsWith(GAME) ? newKey() : null });
  }

  private noteSpilt(key: string, text: string): void {
    if (this.unsaved.get(key) !== text) return;
    this.unsaved.delete(key);
    attempt(() => localStorage.removeItem(key));
    this.isTabStale = true;
    this.noteInTab();
  }

  private warnOnce(): void {
    if (!this.hasWarned) warn("This browser will not store this game, so it lasts only as long as this tab. Save it if you want to keep it.");
    this.hasWarned = true;
  }
}

function newKey(): string {
  return GAME + Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
}

function viewKey(key: string): string {
  return key.replace(GAME, VIEW);
}

/** A browser may refuse any use of its storage. */
export function attempt<T>(use: () => T): T | null {
  try {
    return use();
  } catch {
    return null;
  }
}
