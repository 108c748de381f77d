import type { JSX } from "preact";
import type { Labels } from "../../generated/contract";
import type { Series } from "../figure";
import { at, type Frame, inside, percent } from "../frame";
import { LETTER_WIDTH } from "../ticks";

/** Text beside a place, on whichever side keeps it within the plot. */
export function lettering(
  text: string,
  left: number,
  top: number,
  series: Series,
  frame: Frame,
): JSX.Element {
  const flipped = left + 8 + text.length * LETTER_WIDTH > frame.width;
  return (
    <text
      x={percent(left, frame.width)}
      y={percent(top, frame.height)}
      dx={flipped ? -7 : 7}
      dy={top < 18 ? 14 : -6}
      text-anchor={flipped ? "end" : "start"}
      font-weight="600"
      fill={frame.ink(series)}
      stroke={frame.ink("paper")}
      stroke-width="3"
      stroke-linejoin="round"
      paint-order="stroke"
    >
      {text}
    </text>
  );
}

export function labels(mark: Labels, frame: Frame): JSX.Element {
  return (
    <g>
      {mark.texts.map((text, i) => {
        const left = frame.x(at(mark.x, i));
        const top = frame.y(at(mark.y, i));
        return inside(frame, left, top) && lettering(text, left, top, mark, frame);
      })}
    </g>
  );
}
