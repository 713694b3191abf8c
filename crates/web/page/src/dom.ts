/** Builds elements. Strings always become text, never markup. */

type Attributes = Record<string, string | number | boolean>;
type Child = Node | string;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(attributes: Attributes, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  return clickable(html("button", { type: "button", ...attributes }, ...children), onClick);
}

/** The handler is a property, so that `refill` can hand it on. */
export function clickable<E extends HTMLElement | SVGElement>(element: E, onClick: (event: MouseEvent) => void): E {
  element.onclick = (event: MouseEvent) => {
    if (element.getAttribute("aria-disabled") !== "true") onClick(event);
  };
  return element;
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. */
export function enable(element: HTMLElement, isEnabled: boolean): void {
  element.setAttribute("aria-disabled", String(!isEnabled));
}

/** A title with a note below it, as in the lists of things to pick. */
export function titled(title: string, note: string): HTMLElement {
  return html("span", {}, title, html("span", { class: "note" }, note));
}

/** The element of index.html that the selector names. */
export function find(selector: string): HTMLElement;
export function find<E extends Element>(selector: string, type: new () => E): E;
export function find(selector: string, type: new () => Element = HTMLElement): Element {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** The button of index.html that the selector names, which from now on does this. */
export function wire(selector: string, onClick: () => void): HTMLButtonElement {
  return clickable(find(selector, HTMLButtonElement), onClick);
}

/** What a form's field holds; nothing for a box that is not ticked. */
export function field(form: HTMLFormElement, name: string): string {
  const value = new FormData(form).get(name);
  return typeof value === "string" ? value.trim() : "";
}
