import type { JSX } from "preact";
import type { Bars } from "../../generated/contract";
import { at, type Frame } from "../frame";
import { joined, STROKE, vertex } from "../path";

export function bars(mark: Bars, frame: Frame): JSX.Element {
  const d = joined(mark.left.length, (i) => {
    const corners = [
      vertex(frame, at(mark.left, i), at(mark.bottom, i)),
      vertex(frame, at(mark.left, i), at(mark.top, i)),
      vertex(frame, at(mark.right, i), at(mark.top, i)),
      vertex(frame, at(mark.right, i), at(mark.bottom, i)),
    ];
    return corners.includes("") ? "" : `M${corners.join(" ")}z`;
  });
  return (
    <path
      {...STROKE}
      d={d}
      fill={frame.ink(mark)}
      fill-opacity="0.75"
      stroke={frame.ink("paper")}
    />
  );
}
