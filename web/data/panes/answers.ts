/** How answers are written: with enough digits to tell the ends of their intervals apart. */
import { formatNumber } from "../../controls/numbers";

export type Interval = readonly [number | null, number | null];

export function digitsFor([low, high]: Interval): number {
  if (low === null || high === null) return 6;
  const shared = Math.ceil(Math.log10(Math.max(Math.abs(low), Math.abs(high)) / (high - low)));
  return Number.isFinite(shared) ? Math.min(Math.max(shared + 3, 5), 15) : 6;
}

export function formatInterval([low, high]: Interval, digits: number): string {
  if (low === null && high === null) return formatNumber(null);
  const end = (value: number | null) => (value === null ? "no limit" : formatNumber(value, digits));
  return `${end(low)} to ${end(high)}`;
}
