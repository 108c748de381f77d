/** How the page writes and reads numbers. */

const UNDEFINED = "–";
/** More than this, and `toFixed` throws. */
const MOST_DECIMALS = 100;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

function withMinus(text: string): string {
  return text.replaceAll("-", "−");
}

export function superscript(power: number): string {
  return String(power)
    .replace("-", "⁻")
    .replace(/\d/g, (digit) => SUPERSCRIPTS.charAt(Number(digit)));
}

export function powerOfTen(power: number): string {
  return `10${superscript(power)}`;
}

export function plainPower(raised: string): string {
  return withMinus(
    raised.replace("⁻", "-").replace(/[^-]/g, (digit) => `${SUPERSCRIPTS.indexOf(digit)}`),
  );
}

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** The end of a range that may be typed, written as it would be typed. */
export function formatLimit(end: number, whole = false): string {
  return Math.abs(end) < 1e9 || whole ? formatCount(end) : end.toExponential().replace("+", "");
}

export function formatMegabytes(bytes: number, decimals = 0): string {
  return `${formatFixed(bytes / 1e6, decimals)} MB`;
}

export function formatFixed(value: number, decimals: number, grouped = false): string {
  const text = value.toFixed(Math.min(decimals, MOST_DECIMALS));
  return withMinus(grouped ? text.replace(/(?<=^-?\d+)(?=(\d{3})+(\.|$))/g, ",") : text);
}

/** One of many values within `span`. Far from zero, neighbours need more digits to differ. */
export function formatWithin(value: number, span: number): string {
  const digits = 4 + Math.floor(Math.log10(Math.abs(value) / span));
  const rounded = toDigits(value, digits > 4 ? Math.min(digits + 1, 17) : 5);
  return withMinus(String(Number.isInteger(value) ? value : rounded));
}

/** Significant digits, so that a small number never shows as 0.00. No commas, so it pastes. */
export function formatNumber(value: number | null | undefined, digits = 4): string {
  if (value == null || !Number.isFinite(value)) return UNDEFINED;
  if (value === 0) return "0";
  const [mantissa, exponent] = value.toExponential(digits - 1).split("e");
  const power = Number(exponent);
  if (power < -4 || power > 8) return withMinus(`${mantissa}×${powerOfTen(power)}`);
  return formatFixed(value, Math.max(digits - 1 - power, 0));
}

/** A value that the user gave, or a mean of some, without zeros that they did not write. */
export function formatReading(value: number | null): string {
  return formatNumber(value, 7).replace(/(?:(\.\d*[1-9])|\.)0*(?=×|$)/, "$1");
}

/** AIC and its kin are compared by their differences, so they keep one decimal at any size. */
export function formatCriterion(value: number | null | undefined): string {
  return value == null ? UNDEFINED : formatFixed(value, 1);
}

/** R² or r: three decimals, and more where those would round an imperfect fit up to 1. */
export function formatShare(value: number | null | undefined): string {
  if (value == null || Math.abs(value) > 10) return formatNumber(value);
  const nines = Math.floor(-Math.log10(1 - Math.abs(value)));
  const decimals = nines >= 3 && nines < 9 ? nines + 1 : 3;
  return withMinus(value.toFixed(decimals).replace(/^-(?=[0.]+$)/, ""));
}

export function formatPercent(share: number | null | undefined): string {
  return share == null ? UNDEFINED : `${(100 * share).toFixed(1)}%`;
}

/** A p-value of exactly 0 is one too small for a double. */
export function formatP(value: number | null | undefined): string {
  return value === 0 ? `< ${powerOfTen(-300)}` : formatNumber(value, 3);
}

type Interval = readonly [number | null, number | null];

/** Enough digits to tell the ends of a narrow interval apart. */
export function digitsFor([low, high]: Interval, fewest: number): number {
  if (low === null || high === null) return fewest;
  const shared = Math.ceil(Math.log10(Math.max(Math.abs(low), Math.abs(high)) / (high - low)));
  return shared > 2 && shared < 13 ? shared + fewest - 2 : fewest;
}

export function formatInterval([low, high]: Interval, digits: number): string {
  if (low === null && high === null) return UNDEFINED;
  const end = (value: number | null) => (value === null ? "no limit" : formatNumber(value, digits));
  return `${end(low)} to ${end(high)}`;
}

export function toDigits(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}

export function toDecimals(value: number, decimals: number): number {
  return Number(value.toFixed(decimals));
}

/** A share as a percentage, free of rounding dust. */
export function percent(share: number): number {
  return toDecimals(100 * share, 8);
}

/** Digits in threes, parted by one kind of mark. */
const GROUPED = /^[+-]?[1-9]\d{0,2}([,. '’\u00a0\u202f])\d{3}(\1\d{3})*(?=[,.]\d*$|$)/;

/** Whether a comma could part either thousands or decimals, as in "1,500". */
export function isAmbiguous(text: string): boolean {
  return /^\s*[-−+]?[1-9]\d{0,2},\d{3}\s*$/.test(text);
}

/** A typed number, or NaN. It may have a decimal comma, and marks between its thousands. */
export function parseNumber(text: string, whole = false): number {
  if (!whole && isAmbiguous(text)) return Number.NaN;
  let plain = text.trim().replaceAll("−", "-");
  const [digits = "", mark = "", more] = GROUPED.exec(plain) ?? [];
  const decimals = plain.slice(digits.length);
  // "1.500" is one and a half, except where only a whole number will do.
  const grouped = mark === "." ? whole || more || decimals : mark;
  if (grouped && !decimals.startsWith(mark)) plain = digits.replaceAll(mark, "") + decimals;
  plain = plain.replace(",", ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : Number.NaN;
}
