/** The ranges that follow from zooming and panning. Places are shares of an axis, from its low end. */
import type { Axis } from "../../generated/contract";
import { clamp, scale } from "../frame";

/** What was at `from` comes to `to`, and all is enlarged `factor` times about it. */
export interface Move {
  from: number;
  to: number;
  factor: number;
}

const NARROWEST = 1e-11;
const FINEST_STEP = 1e-4;

/** Null where the axis can go no further. The ends keep only the digits that can be seen. */
export function moved(
  axis: Pick<Axis, "domain" | "kind">,
  { from, to, factor }: Move,
): [number, number] | null {
  const { invert } = scale(axis, 0, 1);
  const [low, high] = [0, 1].map((end) => {
    const share = from + (end - to) / factor;
    const value = invert(share);
    const step = invert(share + FINEST_STEP / factor) - value;
    const digits = Math.floor(Math.log10(Math.abs(value))) - Math.floor(Math.log10(step)) + 1;
    return digits < 1 ? 0 : Number(value.toPrecision(clamp(digits || 17, 1, 17)));
  }) as [number, number];
  const drawable = high - low > NARROWEST * Math.abs(low) + 1e-300 && high - low < 1e300;
  return drawable && (axis.kind !== "log" || low > 1e-300) ? [low, high] : null;
}
