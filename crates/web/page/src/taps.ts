/** Keeps the tail of a double tap from a control that the first tap has brought under the finger. */

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PIXELS = 24;

interface Tap {
  x: number;
  y: number;
  time: number;
  control: Element;
  text: string | null;
}

let last: Tap | undefined;

/** How far down the window the last tap was. */
export function lastTapY(): number {
  return last?.y ?? 0;
}

function toTap({ target, clientX, clientY, timeStamp }: MouseEvent): Tap {
  const element = target instanceof Element ? target : document.body;
  const control = element.closest("label, button, .cells, #chart") ?? element;
  return { x: clientX, y: clientY, time: timeStamp, control, text: control.matches("button") ? control.textContent : null };
}

/** A control that still does the same may be tapped again at once, unless it has `data-once`. */
function isTail(tap: Tap, count: number): boolean {
  if (!last || Math.hypot(tap.x - last.x, tap.y - last.y) > DOUBLE_TAP_PIXELS) return false;
  // The system's own time for a double click may be set longer.
  if (count !== 2 && tap.time - last.time > DOUBLE_TAP_MS) return false;
  return tap.control !== last.control || tap.text !== last.text || tap.control.hasAttribute("data-once");
}

export function guardTaps(): void {
  // A list box opens, and the focus moves, as soon as the button is down.
  for (const type of ["mousedown", "click"] as const) {
    addEventListener(type, (event) => {
      const isByKeyboard = event.detail === 0;
      if (isByKeyboard) return;
      const tap = toTap(event);
      if (isTail(tap, event.detail)) {
        event.preventDefault();
        event.stopImmediatePropagation();
      } else if (type === "click") last = tap;
    }, true);
  }
}
