import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import { ticks, valueText } from "../../web/plot/ticks";
import { seeded } from "./random";

const axis = (kind: string, ...domain: number[]) => ({ kind, domain, label: "x", levels: [] });
const day = (date: string) => Date.parse(date) / 1000;

const LABELLED = [
  [axis("linear", -1, 1), "x", "−1.0 −0.5 0.0 0.5 1.0"],
  [axis("linear", 1990, 2020), "x", "1990 2000 2010 2020"],
  [axis("linear", 0, 40_000), "x", "0 10,000 20,000 30,000 40,000"],
  [axis("linear", 0, 4e-6), "x (×10⁻⁶)", "0 1 2 3 4"],
  [axis("whole", 0, 2), "x", "0 1 2"],
  [axis("log", 1e3, 1e6), "x", "1000 10,000 10⁵ 10⁶"],
  [axis("date", day("2020-01-01"), day("2023-01-01")), "x", "2020 2021 2022 2023"],
] as const;

for (const [given, title, texts] of LABELLED) {
  test(`an axis reads ${texts}`, () => {
    const found = ticks(given, 4);
    deepEqual([found.title, found.marks.map(({ text }) => text).join(" ")], [title, texts]);
  });
}

test("at any scale and offset, labels are short and differ", () => {
  const random = seeded(2);
  for (let trial = 0; trial < 2000; trial++) {
    const span = 10 ** (500 * random() - 250);
    const low = span * (random() - 0.5) * 10 ** (10 * random());
    const texts = ticks(axis("linear", low, low + span), 5).marks.map(({ text }) => text);
    const sound = texts.length >= 3 && new Set(texts).size === texts.length;
    ok(sound && texts.every((text) => text.length <= 9), `${low} + ${span}: ${texts}`);
  }
});

test("a date shows its time only if it has one", () => {
  const dates = axis("date", day("2020-01-01"), day("2021-01-01"));
  equal(valueText(dates, day("2020-02-29")), "2020-02-29");
  equal(valueText(dates, day("2020-02-29T10:30:00Z")), "2020-02-29 10:30:00");
});
