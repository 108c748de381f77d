import { deepEqual, equal, match } from "node:assert/strict";
import { test } from "node:test";
import { decode, encode } from "../../web/worker/base85";
import { randomBytes } from "./random";

test("bytes of any length and value come back", () => {
  const extremes = [0, 255].map((byte) => new Uint8Array(8).fill(byte));
  for (const content of [...extremes, ...[0, 1, 2, 3, 4, 5, 9999].map(randomBytes)])
    deepEqual(new Uint8Array(decode(encode(content), content.length)), content);
});

test("four bytes take five characters, none of which can end a script element", () => {
  const text = encode(randomBytes(40_000));
  equal(text.length, 50_000);
  match(text, /^[(*-;=-~]+$/);
});
