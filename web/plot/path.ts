/** SVG path data. A series is a few paths and never a node per point, which keeps redrawing cheap. */
import { at, clamp, type Frame } from "./frame";

const FAR = 5000;

/** A wild curve leaves the plot steeply instead of overflowing the renderer's numbers. */
export function tidy(pixel: number): number {
  return Math.round(clamp(pixel, -FAR, FAR) * 10) / 10;
}

// Looking a coordinate up is several times quicker than printing it again.
const printed: string[] = new Array(20 * FAR + 1);

function text(pixel: number): string {
  const tenths = Math.round((clamp(pixel, -FAR, FAR) + FAR) * 10);
  printed[tenths] ??= String((tenths - 10 * FAR) / 10);
  return printed[tenths];
}

export function pair(left: number, top: number): string {
  return `${text(left)} ${text(top)}`;
}

/** A pair of pixel coordinates, or "" where the point is undefined. */
export function vertex(frame: Frame, x: number, y: number): string {
  const left = frame.x(x);
  const top = frame.y(y);
  return Number.isNaN(left) || Number.isNaN(top) ? "" : pair(left, top);
}

export function polyline(frame: Frame, x: Float64Array, y: Float64Array): string {
  let path = "";
  let command = "M";
  for (let i = 0; i < x.length; i++) {
    const next = vertex(frame, at(x, i), at(y, i));
    if (next) path += command + next;
    command = next ? "L" : "M";
  }
  return path;
}

export function joined(count: number, piece: (index: number) => string): string {
  let path = "";
  for (let i = 0; i < count; i++) path += piece(i);
  return path;
}

/** Pieces dealt into several paths, because overlaps within one path would not darken. */
export function layered(count: number, most: number, piece: (index: number) => string): string[] {
  const layers = Math.min(count, most);
  return Array.from({ length: layers }, (_, first) =>
    joined(Math.ceil((count - first) / layers), (i) => piece(first + i * layers)),
  );
}

/** Strokes keep their width when a picture made for one size is stretched to another. */
export const STROKE = {
  fill: "none",
  "vector-effect": "non-scaling-stroke",
  "stroke-linejoin": "round",
} as const;
