import type { JSX } from "preact";
import type { Labels } from "../../generated/contract";
import type { Series } from "../figure";
import { at, type Frame, inside, percent } from "../frame";
import { LETTER_WIDTH } from "../text";

/** The top left corner and the width of a line of text. */
type Box = [left: number, top: number, width: number];

const GAP = 6;
const HEIGHT = 13;

/** Keeps text readable over marks. */
export function halo({ ink }: Frame) {
  return {
    stroke: ink("paper"),
    "stroke-width": 3,
    "stroke-linejoin": "round",
    "paint-order": "stroke",
  } as const;
}

/** Text beside a place, on the first side that is within the plot and clear of `taken`. */
export function lettering(
  text: string,
  left: number,
  top: number,
  series: Series,
  frame: Frame,
  taken: Box[] = [],
): JSX.Element {
  const width = text.length * LETTER_WIDTH;
  const sides = [top - HEIGHT - 3, top + 3].flatMap((y) =>
    [left + GAP, left - GAP - width].map((x): Box => [x, y, width]),
  );
  const within = sides.filter(
    ([x, y]) => inside(frame, x, y) && inside(frame, x + width, y + HEIGHT),
  );
  const clear = ([x, y]: Box) =>
    taken.every(([u, v, length]) => x > u + length || u > x + width || Math.abs(y - v) >= HEIGHT);
  const box = within.find(clear) ?? within[0] ?? [left + GAP, top + 3, width];
  taken.push(box);
  const before = box[0] < left;
  return (
    <text
      x={percent(left, frame.width)}
      y={percent(top, frame.height)}
      dx={before ? -GAP : GAP}
      dy={box[1] < top ? -GAP : HEIGHT + 1}
      text-anchor={before ? "end" : "start"}
      font-weight="600"
      fill={frame.ink(series)}
      {...halo(frame)}
    >
      {text}
    </text>
  );
}

export function labels(mark: Labels, frame: Frame): JSX.Element {
  const taken: Box[] = [];
  return (
    <g>
      {mark.texts.map((text, i) => {
        const left = frame.x(at(mark.x, i));
        const top = frame.y(at(mark.y, i));
        return inside(frame, left, top) && lettering(text, left, top, mark, frame, taken);
      })}
    </g>
  );
}
