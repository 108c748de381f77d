/** One key for each label that the marks carry. The data come first, after their variable's name. */
import type { JSX } from "preact";
import type { Figure, Figure3D } from "../generated/contract";
import type { Mark, Mark3D } from "./figure";
import { pixelFrame } from "./frame";
import { linePen, pen } from "./marks/line";
import { points } from "./marks/points";
import type { Ink } from "./palette";

export const SWATCH = { width: 18, height: 12 };
const MOST_KEYS = 16;

interface LegendKey {
  label: string;
  swatch?: JSX.Element;
}

export function legendOf(figure: Figure | Figure3D, ink: Ink): LegendKey[] {
  const variable = figure.kind === "flat" && figure.legend;
  const marks: (Mark | Mark3D)[] = figure.marks;
  const data = marks.filter(
    ({ kind, role }) => role === "data" && (kind === "points" || kind === "density"),
  );
  const first = new Map<string, Mark | Mark3D>();
  for (const mark of [...data, ...marks]) {
    if (mark.label && !first.has(mark.label)) first.set(mark.label, mark);
  }
  const keys = [...first].slice(0, MOST_KEYS).map(([label, mark]) => ({
    label,
    swatch: swatch(variable && !data.includes(mark) ? { ...mark, group: null } : mark, ink),
  }));
  return variable ? [{ label: `${variable}:` }, ...keys] : keys;
}

function swatch(mark: Mark | Mark3D, ink: Ink): JSX.Element {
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
    case "line":
      return <path {...linePen(mark, frame)} d="M0 6h18" />;
    default:
      if ("capped" in mark && mark.capped)
        return <path stroke={ink(mark)} d="M6 .5h6m-3 0v11m-3 0h6" />;
      return <path {...pen(mark, frame)} d="M0 6h18" opacity={mark.kind === "bundle" ? 0.4 : 1} />;
  }
}
