import { deepEqual } from "node:assert/strict";
import { test } from "node:test";
import { readReply } from "../../web/worker/protocol";

test("arrays are read from the buffer, at any depth", () => {
  const { buffer } = Float64Array.of(1, Number.NaN, 3);
  const text = '{"value": [{"x": {"$array": ["float64", 8, 2]}}, null]}';
  deepEqual(readReply({ text, buffer }), { value: [{ x: Float64Array.of(Number.NaN, 3) }, null] });
});

test("a user's key that looks like an array's stays a key", () => {
  deepEqual(readReply({ text: '{"$$array": 1}', buffer: new ArrayBuffer(0) }), { $array: 1 });
});
