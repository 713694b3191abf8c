/** Redraws a part of the page in place, so that its buttons keep the focus and a press on one is never lost. */

/** A finger's click comes a little after it is lifted. */
const CLICK_WAIT_MS = 150;

let pressed: Element | null = null;
let release = 0;
const postponed = new Map<Element, Element[]>();

function copy(old: Element, fresh: Element): void {
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  (old as HTMLElement).onclick = (fresh as HTMLElement).onclick;
  patch(old, [...fresh.childNodes]);
}

function patch(parent: Element, children: Node[]): void {
  const olds = [...parent.childNodes];
  children.forEach((fresh, index) => {
    const old = olds[index];
    if (!old) parent.append(fresh);
    else if (old.nodeName !== fresh.nodeName) old.replaceWith(fresh);
    else if (old instanceof Element && fresh instanceof Element) copy(old, fresh);
    else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  });
  for (const old of olds.slice(children.length)) old.remove();
}

/** Makes a parent's children like these. While one of its buttons is held down, that waits. */
export function refill(parent: Element, children: Element[]): void {
  postponed.delete(parent);
  if (parent.contains(pressed)) postponed.set(parent, children);
  else patch(parent, children);
}

function catchUp(): void {
  pressed = null;
  for (const [parent, children] of [...postponed]) refill(parent, children);
}

export function watchPresses(): void {
  addEventListener("pointerdown", ({ target, button }) => {
    clearTimeout(release);
    pressed = button === 0 && target instanceof Element ? target.closest("button") : null;
  }, true);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (release = window.setTimeout(catchUp, CLICK_WAIT_MS)), true);
  // The click's own changes show at once.
  addEventListener("click", () => (pressed = null), true);
}
