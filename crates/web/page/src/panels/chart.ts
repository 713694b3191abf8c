/** The chart of a reviewed game: up where the first side is ahead, and down where the second is. */

import type { Label, Player, ReviewedMove } from "kinarow/engine";
import type { App } from "../app.ts";
import { type Point, at } from "../board/geometry.ts";
import { clickable, find, svg } from "../dom.ts";
import type { Review } from "../game/session.ts";
import { pathInReview, study } from "../game/study.ts";

const [WIDTH, HEIGHT, LEFT, PAD] = [280, 96, 40, 9];
const RADIUS = 8;

interface Remark {
  sign: string;
  words: string;
}

const LABELS: Record<Label, Remark> = {
  blunder: { sign: "??", words: "was a blunder" },
  "missed-win": { sign: "?!", words: "missed a win" },
  mistake: { sign: "?", words: "was a mistake" },
};

/** What to say of a move that mattered. */
export function remarkOn({ label, turningPoint }: ReviewedMove): Remark | null {
  if (!label) return turningPoint ? { sign: "?", words: "was the point of no return" } : null;
  const { sign, words } = LABELS[label];
  return { sign, words: turningPoint ? `${words}, and the point of no return` : words };
}

/** The nearest place above or below `wanted` where a mark covers no other. In a crowd there may be none. */
function clearPlace(wanted: Point, taken: Point[]): Point {
  const heights = Array.from({ length: HEIGHT + 1 }, (_, y) => y).sort((one, other) => Math.abs(one - wanted.y) - Math.abs(other - wanted.y));
  const isClear = (y: number): boolean => taken.every((other) => Math.hypot(other.x - wanted.x, other.y - y) > 2 * RADIUS + 2);
  return { x: wanted.x, y: heights.find(isClear) ?? wanted.y };
}

export function drawChart(app: App, whole: Review, now: number | null): SVGElement {
  const review = whole.moves;
  const goTo = (moves: number): void => study(app, pathInReview(whole, moves));
  const x = (moves: number): number => (WIDTH * moves) / review.length;
  const y = ({ player }: ReviewedMove, expected: number): number => HEIGHT * (player === "first" ? 1 - expected : expected);
  const points = review.map((move) => `L${x(move.number - 1)} ${y(move, move.before)} ${x(move.number)} ${y(move, move.after)}`);
  const taken: Point[] = [];
  const moments = review.flatMap((move) => {
    const remark = remarkOn(move);
    if (!remark) return [];
    const place = clearPlace({ x: x(move.number - 1), y: y(move, move.before) }, taken);
    taken.push(place);
    const attributes = { class: move.turningPoint ? "moment turning" : "moment", "data-number": move.number, ...at(place) };
    return [clickable(svg("g", attributes, svg("circle", { r: RADIUS }), svg("text", {}, remark.sign)), (event) => {
      event.stopPropagation();
      goTo(move.number - 1);
    })];
  });
  // An inner drawing shows only its half of the area.
  const half = (player: Player, top: number): SVGElement => {
    const frame = { y: top, width: WIDTH, height: HEIGHT / 2, viewBox: `0 ${top} ${WIDTH} ${HEIGHT / 2}` };
    return svg("svg", frame, svg("path", { class: `lead ${player}`, d: `M0 ${HEIGHT / 2}${points.join("")}V${HEIGHT / 2}z` }));
  };
  const chart = svg(
    "svg",
    { class: app.style, viewBox: `${-LEFT} ${-PAD} ${WIDTH + LEFT} ${HEIGHT + 2 * PAD}`, role: "img", "aria-label": "Who was ahead after each move" },
    svg("rect", { class: "ground", width: WIDTH, height: HEIGHT }),
    half("first", 0),
    half("second", HEIGHT / 2),
    svg("path", { class: "even", d: `M0 ${HEIGHT / 2}h${WIDTH}` }),
    svg("text", { x: -LEFT / 2 - 3, y: 7 }, app.sides.first),
    svg("text", { x: -LEFT / 2 - 3, y: HEIGHT - 7 }, app.sides.second),
    svg("path", { class: "now", d: now === null ? "" : `M${x(now)} -4v${HEIGHT + 8}` }),
    ...moments,
  );
  return clickable(chart, ({ clientX }) => {
    const { left, width } = find("#chart").getBoundingClientRect();
    const share = (((clientX - left) / width) * (WIDTH + LEFT) - LEFT) / WIDTH;
    goTo(Math.round(Math.max(0, Math.min(share, 1)) * review.length));
  });
}
