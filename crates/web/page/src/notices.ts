/** Messages that come and go, and what a screen reader is told. */

import { button, find, html, svg } from "./dom.ts";

const NEWS_MS = 6000;
const MOST_SHOWN = 3;
const MOST_SPOKEN = 4;

interface Action {
  title: string;
  run: () => void;
}

function keepLast(parent: Element, count: number): void {
  while (parent.children.length > count) parent.firstElementChild?.remove();
}

function show(text: string, attributes: Record<string, string>, action?: Action): HTMLElement {
  const notices = find("#notices");
  [...notices.children].find((notice) => notice.firstChild?.textContent === text)?.remove();
  const icon = svg("svg", {}, svg("use", { href: "#cross" }));
  const close = button({ class: "quiet", "aria-label": "Dismiss" }, () => notice.remove(), icon);
  const act = (): void => {
    notice.remove();
    action?.run();
  };
  const notice = html("div", attributes, html("p", {}, text), action ? button({ class: "quiet action" }, act, action.title) : "", close);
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

/** Says something with a button, until that is dismissed. Gives a function that withdraws it. */
export function offer(text: string, title: string, run: () => void): () => void {
  const notice = show(text, { class: "notice" }, { title, run });
  announce(text);
  return () => notice.remove();
}

/** Says what went wrong, until that is dismissed. */
export function warn(text: string, retry?: () => void): void {
  show(text, { class: "notice problem", role: "alert" }, retry && { title: "Try again", run: retry });
}

/** Says something to screen readers alone. */
export function announce(text: string): void {
  const spoken = find("#spoken");
  spoken.append(html("p", {}, text));
  keepLast(spoken, MOST_SPOKEN);
}
