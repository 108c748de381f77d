/** Where an axis is marked, and how its values read. Labels stay short so that plots line up. */
import { ticks as roundValues } from "d3-array";
import { utcTicks } from "d3-time";
import { formatFixed, formatWithin, powerOfTen, toDigits } from "../controls/numbers";
import type { Axis } from "../generated/contract";

export interface Ticks {
  title: string;
  marks: { value: number; text: string }[];
}

const DAY = 86400;
const LAST_INSTANT = 8.64e12;
const MOST_DIGITS = 6;

export function ticks(axis: Axis, count: number): Ticks {
  if (axis.kind === "category") {
    return { title: axis.label, marks: axis.levels.map((text, value) => ({ value, text })) };
  }
  const choose = axis.kind === "log" ? logTicks : isClock(axis) ? clockTicks : numberTicks;
  const found = choose(axis, count);
  // Round values may fall badly on a short axis, and a lone tick gives no scale.
  return found.marks.length < 3 && count < 8 ? ticks(axis, count + 1) : found;
}

/** One value in full, for a tooltip. */
export function valueText(axis: Axis, value: number): string {
  if (axis.kind === "category") return axis.levels[Math.round(value)] ?? "";
  if (isClock(axis)) {
    const [day, time] = instant(value);
    return axis.kind === "time" ? time : value % DAY ? `${day} ${time}` : day;
  }
  return formatWithin(value, axis.domain[1] - axis.domain[0]);
}

function numberTicks(axis: Axis, count: number): Ticks {
  const [low, high] = axis.domain;
  // Working in units of a power of ten keeps ±1e308 and 1e-308 within range.
  const magnitude = Math.max(Math.floor(Math.log10(Math.max(-low, high))), -307);
  const unit = Number(`1e${magnitude}`);
  const whole = axis.kind === "whole";
  const units = roundValues(
    low / unit,
    high / unit,
    whole ? Math.min(count * 1.5, Math.max(high - low, 1)) : count,
  );
  const [first = 0, second = first + 1] = units;
  const stepPower = magnitude + Math.floor(Math.log10((second - first) * 1.5));
  const offset = magnitude - stepPower >= MOST_DIGITS - 1 ? first : 0;
  const size = offset ? stepPower + 1 : magnitude;
  const power = size >= MOST_DIGITS || size < -2 || stepPower < -4 ? 3 * Math.floor(size / 3) : 0;
  const decimals = Math.max(power - stepPower, 0);
  // Four digits are left ungrouped, so that years read as years.
  const marks = units.map((value) => ({
    value: value * unit,
    text: formatFixed((value - offset) * 10 ** (magnitude - power), decimals, size - power >= 4),
  }));
  const origin = Math.abs(toDigits(offset * unit, 15));
  const shift = offset ? ` ${offset > 0 ? "−" : "+"} ${origin}` : "";
  return { title: axis.label + shift + (power ? ` (×${powerOfTen(power)})` : ""), marks };
}

function logTicks(axis: Axis, count: number): Ticks {
  const [low, high] = axis.domain;
  if (high / low < 10) return numberTicks(axis, count);
  const [first, last] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))];
  const digits = Math.log10(high / low) * 2 <= count + 1 ? [1, 2, 5] : [1];
  const marks = roundValues(first, last, Math.min(last - first, count * 1.5))
    .flatMap((power) =>
      digits.map((digit) => {
        const value = Number(`${digit}e${power}`);
        const long = (digit === 1 ? "" : `${digit}×`) + powerOfTen(power);
        const short = formatFixed(value, Math.max(-power, 0), power >= 4);
        return { value, text: power > 4 || power < -3 ? long : short };
      }),
    )
    .filter(({ value }) => low <= value && value <= high);
  return { title: axis.label, marks };
}

function clockTicks(axis: Axis, count: number): Ticks {
  const [low, high] = axis.domain;
  const dates = utcTicks(new Date(low * 1000), new Date(high * 1000), count * 0.8);
  const every = (test: (date: Date) => boolean) => dates.every(test);
  const onDays = axis.kind === "date" && every((date) => +date % (DAY * 1000) === 0);
  const onMonths = onDays && every((date) => date.getUTCDate() === 1);
  const onYears = onMonths && every((date) => date.getUTCMonth() === 0);
  const timeLength = every((date) => +date % 60000 === 0) ? 5 : 12;
  const marks = dates.map((date) => {
    const value = +date / 1000;
    const [, day, month] = date.toUTCString().split(" ");
    const year = date.getUTCFullYear();
    if (onYears) return { value, text: `${year}` };
    if (onMonths) return { value, text: date.getUTCMonth() ? `${month}` : `${year}` };
    if (axis.kind === "date" && value % DAY === 0)
      return { value, text: `${Number(day)} ${month}` };
    return { value, text: instant(value)[1].slice(0, timeLength) };
  });
  // What the ticks leave unsaid goes into the title.
  const length = onDays ? 4 : 10;
  const period = new Set(dates.map((date) => instant(+date / 1000)[0].slice(0, length)));
  const [start, ...rest] = period;
  const said = axis.kind === "time" || onYears || !start;
  const span = rest.length ? `${start} to ${rest.at(-1)}` : start;
  return { title: said ? axis.label : `${axis.label} (${span})`, marks };
}

function isClock({ kind, domain }: Axis): boolean {
  return (kind === "date" || kind === "time") && Math.max(-domain[0], domain[1]) < LAST_INSTANT;
}

function instant(seconds: number): [day: string, time: string] {
  const [day = "", time = ""] = new Date(Math.round(seconds * 1000)).toISOString().split("T");
  return [day, time.replace(/\.?0*Z$/, "")];
}
