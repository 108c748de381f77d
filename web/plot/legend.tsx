/** One key for each label that the marks carry. */
import type { JSX } from "preact";
import type { Figure, Figure3D } from "../generated/contract";
import type { Mark, Mark3D } from "./figure";
import { pixelFrame } from "./frame";
import { pen } from "./marks/line";
import { points } from "./marks/points";
import type { Ink } from "./palette";

export const SWATCH = { width: 18, height: 12 };
const MOST_KEYS = 16;

export function keyed(figure: Figure | Figure3D): (Mark | Mark3D)[] {
  const first = new Map<string, Mark | Mark3D>();
  for (const mark of figure.marks) {
    if (mark.label && !first.has(mark.label)) first.set(mark.label, mark);
  }
  return [...first.values()].slice(0, MOST_KEYS);
}

export function swatch(mark: Mark | Mark3D, ink: Ink): JSX.Element {
  const frame = pixelFrame(SWATCH, ink);
  switch (mark.kind) {
    case "points":
    case "density":
    case "handles": {
      const [x, y] = [Float64Array.of(9), Float64Array.of(6)];
      return points({ ...mark, kind: "points", x, y, rows: null }, frame, 20);
    }
    case "band":
    case "squares":
    case "surface":
    case "bars": {
      const opacity = mark.kind === "bars" ? 0.75 : mark.role === "prediction" ? 0.14 : 0.3;
      return <rect x="2" width="14" height="12" rx="2" fill={ink(mark)} fill-opacity={opacity} />;
    }
    default:
      return <path {...pen(mark, frame)} d="M0 6h18" opacity={mark.kind === "bundle" ? 0.4 : 1} />;
  }
}
