import type { JSX } from "preact";
import type { Series } from "../figure";
import { at, type Frame } from "../frame";
import { joined, STROKE, vertex } from "../path";

/** A projected mesh, see-through so that the points behind it still show. */
export function surface(
  series: Series,
  x: Float64Array,
  y: Float64Array,
  columns: number,
  frame: Frame,
): JSX.Element {
  const d = joined(x.length - columns, (i) => {
    if ((i + 1) % columns === 0) return "";
    const corners = [i, i + 1, i + 1 + columns, i + columns].map((corner) =>
      vertex(frame, at(x, corner), at(y, corner)),
    );
    return corners.includes("") ? "" : `M${corners.join(" ")}z`;
  });
  const colour = frame.ink(series);
  return (
    <path
      {...STROKE}
      class="plot-surface"
      d={d}
      fill={colour}
      fill-opacity="0.16"
      stroke={colour}
      stroke-opacity="0.2"
    />
  );
}
