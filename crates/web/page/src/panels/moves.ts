/** The move list with its variations and comments, and the tools that edit them. */

import type { TreeNode } from "kinarow/judge";
import type { App } from "../app.ts";
import { button, enable, find, html, wire } from "../dom.ts";
import { stepName } from "../game/names.ts";
import { startsWith } from "../game/session.ts";
import { deleteStep, isOnMainLine, placeInReview, study } from "../game/study.ts";
import { refill } from "../refill.ts";
import { clipped } from "../words.ts";
import { remarkOn } from "./chart.ts";

/** In a larger tree, a variation shows only its first step until the cursor enters it. */
const MOST_UNFOLDED = 400;
const COMMENT_LENGTH = 160;

function isLarge({ tree }: App): boolean {
  const waiting: string[][] = [[]];
  let count = 0;
  for (let path = waiting.pop(); path && count <= MOST_UNFOLDED; path = waiting.pop()) {
    for (const { children: [first, ...others] } of tree.line(path)) {
      waiting.push(...others.map((step) => [...(path ?? []), step]));
      path = first === undefined ? path : [...path, first];
      count += 1;
    }
  }
  return count > MOST_UNFOLDED;
}

function stepButton(app: App, { step, number, mark }: TreeNode, path: string[], isFolded = false): HTMLElement {
  const { review, mode } = app.session;
  const reviewed = number === null ? undefined : review?.moves[(placeInReview(review, path) ?? 0) - 1];
  const sign = (reviewed && remarkOn(reviewed)?.sign) ?? mark;
  const isCurrent = path.length === app.path.length && startsWith(path, app.path);
  const classes = [number === null ? "choice" : "", mode === "play" && path.length > app.path.length ? "ahead" : ""];
  // The list is one stop for the Tab key; in Study, the arrow keys go through it.
  const attributes = { class: classes.join(" "), "data-step": step ?? "", "aria-current": isCurrent, tabindex: isCurrent ? 0 : -1 };
  const parts = [number === null ? "" : html("small", {}, `${number} `), stepName(step ?? "", app.sides), sign ? html("b", { class: reviewed?.label ?? "" }, sign) : ""];
  return button(attributes, () => study(app, path), ...parts, isFolded ? " …" : "");
}

function remarks({ sides }: App, { comment, ending }: TreeNode): HTMLElement[] {
  const result = ending && `${ending.claim === "draw" ? "Drawn" : `${sides[ending.claim]} won`}${ending.endedBy ? ` by ${ending.endedBy}` : ""}`;
  return [
    ...(comment === null ? [] : [html("p", { class: "comment", dir: "auto" }, clipped(comment, COMMENT_LENGTH))]),
    ...(result ? [html("p", { class: "result" }, result.replace("by time", "on time"))] : []),
  ];
}

class MoveList {
  private readonly app: App;
  private readonly isFolding: boolean;

  constructor(app: App) {
    [this.app, this.isFolding] = [app, isLarge(app)];
  }

  /** The game itself, and then whatever was tried after its end. */
  whole(): HTMLElement[] {
    const { tree, session } = this.app;
    const [mainLine, nodes] = [tree.mainLine, tree.line([])];
    const game = nodes.slice(0, mainLine.length + 1);
    const after = session.mode === "study" ? this.variations(mainLine, game.at(-1)?.children ?? []) : [];
    return [...this.line([], game), ...after];
  }

  /** The nodes from the end of `top` on, each with the variations that could take its place. */
  private line(top: string[], nodes: TreeNode[]): HTMLElement[] {
    let path = top;
    return nodes.flatMap((node, index) => {
      const parent = path;
      if (index > 0) path = [...path, node.step ?? ""];
      const own = node.step === null ? [] : [stepButton(this.app, node, path)];
      if (this.app.session.mode !== "study") return own;
      return [...own, ...remarks(this.app, node), ...this.variations(parent, nodes[index - 1]?.children.slice(1) ?? [])];
    });
  }

  private variations(parent: string[], steps: string[]): HTMLElement[] {
    return steps.map((step) => {
      const path = [...parent, step];
      const nodes = this.app.tree.line(path);
      const [first] = nodes;
      const isFolded = first && this.isFolding && !startsWith(this.app.path, path);
      const content = isFolded ? [stepButton(this.app, first, path, nodes.length > 1)] : this.line(path, nodes);
      return html("div", { class: isFolded ? "variation folded" : "variation", role: "group", "aria-label": "Variation" }, ...content);
    });
  }
}

/** Scrolls the list, and not the page. */
function follow(list: HTMLElement): void {
  const current = list.querySelector<HTMLElement>("[aria-current=true]");
  const [top, height] = [current?.offsetTop ?? 0, current?.offsetHeight ?? 0];
  if (top < list.scrollTop || top + height > list.scrollTop + list.clientHeight) list.scrollTop = top - (list.clientHeight - height) / 2;
  if (list.contains(document.activeElement)) current?.focus({ preventScroll: true });
}

export function mountMoves(app: App): void {
  const [list, comment] = [find("#moves"), find("#comment", HTMLTextAreaElement)];
  const promote = wire("#promote", () => app.edit(({ tree }) => tree.promote()));
  const remove = wire("#delete-step", () => deleteStep(app));
  comment.addEventListener("input", () => app.setComment(comment.value));
  comment.addEventListener("blur", () => app.flush());
  app.watchSession(() => {
    const { node, path, sides, tree } = app;
    const items = new MoveList(app).whole();
    refill(list, items.length > 0 ? items : [html("p", { class: "note" }, "No moves yet.")]);
    follow(list);
    enable(promote, !isOnMainLine(app));
    enable(remove, path.length > 0);
    if (comment.value !== (tree.comment ?? "")) comment.value = tree.comment ?? "";
    comment.placeholder = `Comment on ${node?.step ? stepName(node.step, sides) : "the start"}`;
  });
  new ResizeObserver(() => follow(list)).observe(list);
}
