import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import * as numbers from "../../web/controls/numbers";
import { seeded } from "./random";

const WRITTEN = [
  [numbers.formatNumber, [0], "0"],
  [numbers.formatNumber, [null], "–"],
  [numbers.formatNumber, [Number.NaN], "–"],
  [numbers.formatNumber, [-1.5], "−1.500"],
  [numbers.formatNumber, [9.9996], "10.00"],
  [numbers.formatNumber, [1234567.8], "1234568"],
  [numbers.formatNumber, [0.00012345678], "0.0001235"],
  [numbers.formatNumber, [-1.2e-12], "−1.200×10⁻¹²"],
  [numbers.formatShare, [0.5], "0.500"],
  [numbers.formatShare, [0.99996], "0.99996"],
  [numbers.formatShare, [-1e-9], "0.000"],
  [numbers.formatP, [0], "< 10⁻³⁰⁰"],
  [numbers.formatP, [0.04999], "0.0500"],
  [numbers.formatCriterion, [-12345.67], "−12345.7"],
  [numbers.formatPercent, [0.1234], "12.3%"],
  [numbers.formatCount, [1234567], "1,234,567"],
  [numbers.formatLimit, [-1e15], "-1e15"],
  [numbers.formatLimit, [4294967295, true], "4,294,967,295"],
  [numbers.formatMegabytes, [100_460_000, 1], "100.5 MB"],
  [numbers.formatFixed, [-12345.6789, 4, true], "−12,345.6789"],
  [numbers.formatWithin, [1.2345678, 10], "1.2346"],
  [numbers.formatWithin, [1000000.12346, 1], "1000000.1235"],
  [numbers.formatWithin, [-1e-7, 1], "−1e−7"],
  [numbers.formatInterval, [[1, null], 3], "1.00 to no limit"],
  [numbers.plainPower, ["⁻¹²"], "−12"],
  [numbers.percent, [0.07], 7],
] as const;

for (const [write, values, expected] of WRITTEN)
  test(`${write.name}(${values}) is ${expected}`, () => equal(write(...values), expected));

test("the ends of a narrow interval differ", () => {
  const interval = [1000.001, 1000.002] as const;
  const ends = numbers.formatInterval(interval, numbers.digitsFor(interval, 4)).split(" to ");
  deepEqual(ends.map(Number), interval);
});

test("a number is read in any convention", () => {
  for (const text of ["−1234.5", "-1234,5", "-1,234.5", "-1.234,5", "-1 234,5", " -1.2345e3 "])
    equal(numbers.parseNumber(text), -1234.5, text);
});

test("what is in doubt is not read", () => {
  for (const text of ["", "1,500", "1.2.3", "0x10", "Infinity", "1e", "12 34"])
    equal(numbers.parseNumber(text), Number.NaN, text);
  deepEqual([numbers.parseNumber("1.500"), numbers.parseNumber("1.500", true)], [1.5, 1500]);
});

test("what is written can be typed back, to four digits", () => {
  const random = seeded(1);
  for (let trial = 0; trial < 2000; trial++) {
    const value = (random() < 0.5 ? -1 : 1) * 10 ** (12 * random() - 4);
    const read = numbers.parseNumber(numbers.formatNumber(value));
    ok(Math.abs(read / value - 1) <= 5e-4, `${value} came back as ${read}`);
  }
});
