import type { JSX } from "preact";
import type { Band } from "../../generated/contract";
import { at, type Frame } from "../frame";
import { vertex } from "../path";

export function band(mark: Band, frame: Frame): JSX.Element {
  let d = "";
  let outline = "";
  // The step past the end is undefined, and so closes the last stretch.
  for (let i = 0; i <= mark.x.length; i++) {
    const low = vertex(frame, at(mark.x, i), at(mark.low, i));
    const high = vertex(frame, at(mark.x, i), at(mark.high, i));
    if (low && high) outline = `${low} ${outline} ${high}`;
    else if (outline) [d, outline] = [`${d}M${outline}z`, ""];
  }
  return (
    <path d={d} fill={frame.ink(mark)} fill-opacity={mark.role === "prediction" ? 0.08 : 0.18} />
  );
}
