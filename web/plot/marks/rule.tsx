import type { JSX } from "preact";
import type { Rule } from "../../generated/contract";
import { type Frame, inside, percent } from "../frame";
import { lettering } from "./labels";
import { pen } from "./line";

export function rule(mark: Rule, frame: Frame): JSX.Element | null {
  const upright = mark.axis === "x";
  const left = upright ? frame.x(mark.value ?? Number.NaN) : frame.width;
  const top = upright ? 0 : frame.y(mark.value ?? Number.NaN);
  if (!inside(frame, left, top)) return null;
  const x = percent(left, frame.width);
  const y = percent(top, frame.height);
  return (
    <g>
      <line
        {...pen(mark, frame)}
        stroke-width={mark.role === "guide" ? 1.25 : 2}
        x1={x}
        y1={y}
        x2={upright ? x : 0}
        y2={upright ? "100%" : y}
      />
      {mark.text && lettering(mark.text, left, top, mark, frame)}
    </g>
  );
}
