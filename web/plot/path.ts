/** SVG path data. A series is a few paths and never a node per point, which keeps redrawing cheap. */
import { at, clamp, type Frame, type Pixel } from "./frame";

const FAR = 5000;
const STRAIGHT = 0.4;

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

/** Points on a stretch that is straight to the eye are left out, as every corner costs paint. */
export function polyline(frame: Frame, x: Float64Array, y: Float64Array): string {
  let path = "";
  let corner: Pixel | undefined;
  let next: Pixel | undefined;
  let last: Pixel | undefined;
  for (let i = 0; i <= x.length; i++) {
    // Clamped before a stretch is merged, or a steep line would be bent on its way into view.
    const here: Pixel = [clamp(frame.x(at(x, i)), -FAR, FAR), clamp(frame.y(at(y, i)), -FAR, FAR)];
    if (corner && next && last && !continues(corner, next, last, here)) {
      path += `L${pair(...last)}`;
      [corner, next] = [last, undefined];
    }
    if (here.some(Number.isNaN)) corner = undefined;
    else if (corner) [next, last] = [next ?? here, here];
    else {
      path += `M${pair(...here)}`;
      corner = here;
    }
  }
  return path;
}

/** Whether `here` lies beyond `last` on the ray from `corner` through `next`. */
function continues(corner: Pixel, next: Pixel, last: Pixel, here: Pixel): boolean {
  const [across, down] = [next[0] - corner[0], next[1] - corner[1]];
  const aside = across * (here[1] - corner[1]) - down * (here[0] - corner[0]);
  const onward = across * (here[0] - last[0]) + down * (here[1] - last[1]);
  return onward > 0 && Math.abs(aside) < STRAIGHT * Math.hypot(across, down);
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

export const STROKE = { fill: "none", "stroke-linejoin": "round" } as const;
