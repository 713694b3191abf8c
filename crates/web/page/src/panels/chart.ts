/** The chart of a reviewed game: up where the first side is ahead, and down where the second is. */

import type { Label, Player, ReviewedMove } from "kinarow";
import type { App } from "../app.ts";
import { svg } from "../dom.ts";
import { studyGameAt } from "../game/moves.ts";

const [WIDTH, HEIGHT, LEFT, PAD] = [280, 96, 40, 9];

type Remark = { sign: string; words: string };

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

export function drawChart(app: App, review: ReviewedMove[], now: number | null): SVGElement {
  const x = (moves: number): number => (WIDTH * moves) / review.length;
  const y = ({ player }: ReviewedMove, expected: number): number => HEIGHT * (player === "first" ? 1 - expected : expected);
  const points = review.map((move) => `L${x(move.number - 1)} ${y(move, move.before)} ${x(move.number)} ${y(move, move.after)}`);
  const moments = review.flatMap((move) => {
    const remark = remarkOn(move);
    if (!remark) return [];
    const place = { class: "moment", transform: `translate(${x(move.number - 1)} ${y(move, move.before)})` };
    return [svg("g", place, svg("circle", { r: 8 }), svg("text", {}, remark.sign))];
  });
  // An inner drawing shows only its half of the area.
  const half = (player: Player, top: number): SVGElement => {
    const frame = { y: top, width: WIDTH, height: HEIGHT / 2, viewBox: `0 ${top} ${WIDTH} ${HEIGHT / 2}` };
    return svg("svg", frame, svg("path", { class: `lead ${player}`, d: `M0 ${HEIGHT / 2}${points.join("")}V${HEIGHT / 2}z` }));
  };
  const chart = svg(
    "svg",
    { class: app.look, viewBox: `${-LEFT} ${-PAD} ${WIDTH + LEFT} ${HEIGHT + 2 * PAD}`, role: "img", "aria-label": "Who was ahead after each move" },
    svg("rect", { class: "ground", width: WIDTH, height: HEIGHT }),
    half("first", 0),
    half("second", HEIGHT / 2),
    svg("path", { class: "even", d: `M0 ${HEIGHT / 2}h${WIDTH}` }),
    svg("text", { x: -LEFT / 2 - 3, y: 7 }, app.sides.first),
    svg("text", { x: -LEFT / 2 - 3, y: HEIGHT - 7 }, app.sides.second),
    svg("path", { class: "now", d: now === null ? "" : `M${x(now)} -4v${HEIGHT + 8}` }),
    ...moments,
  );
  chart.addEventListener("click", ({ clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    const clicked = ((clientX - left) / width) * (WIDTH + LEFT) - LEFT;
    const remarks = review.map(remarkOn);
    const distance = (moves: number): number => Math.abs(x(moves) - clicked) - (remarks[moves] ? PAD : 0);
    const places = Array.from({ length: review.length + 1 }, (_, moves) => moves);
    // A move that mattered draws the clicks around it.
    app.edit(studyGameAt(app.sheet, places.reduce((one, other) => (distance(other) < distance(one) ? other : one))));
  });
  return chart;
}
