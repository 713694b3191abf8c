/** Messages that come and go, and what a screen reader is told. */

import { button, find, html, svg } from "./dom.ts";

const NEWS_MS = 6000;
const MOST_SHOWN = 3;
const MOST_SPOKEN = 4;

function keepLast(parent: Element, count: number): void {
  while (parent.children.length > count) parent.firstElementChild?.remove();
}

function show(text: string, attributes: Record<string, string>): HTMLElement {
  const notices = find("#notices");
  [...notices.children].find((notice) => notice.textContent === text)?.remove();
  const icon = svg("svg", {}, svg("use", { href: "#cross" }));
  const close = button({ class: "quiet", "aria-label": "Dismiss" }, () => notice.remove(), icon);
  const notice = html("div", attributes, html("p", {}, text), close);
  notices.append(notice);
  keepLast(notices, MOST_SHOWN);
  return notice;
}

/** Says something in passing. */
export function tell(text: string): void {
  const notice = show(text, { class: "notice" });
  announce(text);
  setTimeout(() => notice.remove(), NEWS_MS);
}

/** Says what went wrong, until that is dismissed. */
export function warn(text: string): void {
  show(text, { class: "notice problem", role: "alert" });
}

/** Says something to screen readers alone. */
export function announce(text: string): void {
  const spoken = find("#spoken");
  spoken.append(html("p", {}, text));
  keepLast(spoken, MOST_SPOKEN);
}
