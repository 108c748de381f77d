import assert from "node:assert/strict";
import { test } from "node:test";
import { moved } from "../../web/plot/editing/view";
import { LETTER_WIDTH, wrapped } from "../../web/plot/text";

const IN = { from: 0.5, to: 0.5, factor: 2 };

test("zooming keeps its place still, and panning follows the pointer", () => {
  const plain = { domain: [0, 10] as [number, number], kind: "number" as const };
  assert.deepEqual(moved(plain, { from: 0.2, to: 0.2, factor: 2 }), [1, 6]);
  assert.deepEqual(moved(plain, { from: 0.2, to: 0.5, factor: 1 }), [-3, 7]);
  assert.deepEqual(moved(plain, { ...IN, factor: 3 }), [3.3333, 6.6667]);
  assert.deepEqual(moved({ domain: [1, 10000], kind: "log" }, IN), [10, 1000]);
  assert.deepEqual(moved({ domain: [1.7e9, 1.7e9 + 8], kind: "date" }, IN), [1.7e9 + 2, 1.7e9 + 6]);
});

test("zooming stops before the numbers give out", () => {
  assert.equal(moved({ domain: [1, 1 + 1e-11], kind: "number" }, IN), null);
  assert.equal(moved({ domain: [-1e308, 1e308], kind: "number" }, { ...IN, factor: 0.5 }), null);
  assert.equal(moved({ domain: [1e-200, 1], kind: "log" }, { ...IN, factor: 0.1 }), null);
});

test("a long name loses no letter", () => {
  const lines = (text: string) => wrapped(text, 12 * LETTER_WIDTH);
  assert.deepEqual(lines("Initial rate of reaction (1/s)"), [
    "Initial rate",
    "of reaction",
    "(1/s)",
  ]);
  assert.deepEqual(lines("flipper_length_mm"), ["flipper_", "length_mm"]);
  assert.deepEqual(lines("😀".repeat(14)), ["😀".repeat(12), "😀😀"]);
});
