import type { JSX } from "preact";
import type { Segments } from "../../generated/contract";
import { at, type Frame } from "../frame";
import { joined, vertex } from "../path";
import { pen } from "./line";

const MANY = 150;

export function segments(mark: Segments, frame: Frame): JSX.Element {
  const d = joined(mark.x1.length, (i) => {
    const start = vertex(frame, at(mark.x1, i), at(mark.y1, i));
    const end = vertex(frame, at(mark.x2, i), at(mark.y2, i));
    if (!start || !end) return "";
    const cap = !mark.capped ? "" : mark.x1[i] === mark.x2[i] ? "m-3 0h6m-3 0" : "m0-3v6m0-3";
    return `M${start}${cap}L${end}${cap}`;
  });
  const crowded = mark.x1.length > MANY;
  return (
    <path
      {...pen(mark, frame)}
      class={mark.capped ? "plot-error-bars" : "plot-segments"}
      d={d}
      stroke-width={crowded ? 1 : mark.role === "fit" ? 2 : 1.4}
      stroke-opacity={crowded ? 0.45 : 0.8}
    />
  );
}
