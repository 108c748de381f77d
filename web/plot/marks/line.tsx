import type { JSX } from "preact";
import { GROUP_DASHES, type Line } from "../../generated/contract";
import type { Series } from "../figure";
import type { Frame } from "../frame";
import { polyline, STROKE } from "../path";

const PENS: Partial<Record<Series["role"], [width: number, dashes?: string]>> = {
  fit: [3],
  extended: [1.5, "5 5"],
  guess: [2.5],
  truth: [2, "7 5"],
  guide: [1.25, "4 4"],
  prediction: [1.5, "2 4"],
};

export function pen(series: Series, frame: Frame) {
  const [width, dashes] = PENS[series.role] ?? [2];
  return {
    ...STROKE,
    stroke: frame.ink(series),
    "stroke-width": width,
    "stroke-dasharray": dashes,
  };
}

/** A group's fit has a dash of its own, for print in black and white. */
export function linePen(mark: Line, frame: Frame) {
  if (mark.role !== "fit" || mark.group === null) return pen(mark, frame);
  const dashes = GROUP_DASHES[mark.group]?.map((length) => 2 * length).join(" ");
  return {
    ...pen(mark, frame),
    "stroke-width": 2,
    "stroke-dasharray": dashes || undefined,
    "stroke-linecap": "butt" as const,
  };
}

export function line(mark: Line, frame: Frame): JSX.Element {
  const d = polyline(frame, mark.x, mark.y);
  return (
    <g class={`plot-${mark.role}`} stroke-linecap="round">
      {["fit", "truth"].includes(mark.role) && (
        // A pale edge keeps the curve readable through a crowd of points or curves.
        <path
          {...STROKE}
          d={d}
          stroke={frame.ink("paper")}
          stroke-width={linePen(mark, frame)["stroke-width"] + 2}
          stroke-opacity="0.55"
        />
      )}
      <path {...linePen(mark, frame)} d={d} />
    </g>
  );
}
