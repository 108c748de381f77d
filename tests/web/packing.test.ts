import { deepEqual, equal, match, rejects, throws } from "node:assert/strict";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { DEFAULT_SCENE } from "../../web/generated/contract";
import { base64, compress, expand } from "../../web/share/packing";
import { pack, readWork, unpack } from "../../web/share/work";
import { randomBytes } from "./random";

const TEXT = `µg/L, 長さ, 🙂 ${randomBytes(30_000).join()}`;

test("text is packed as zlib, in letters that are safe in an address", async () => {
  const letters = await compress(TEXT);
  match(letters, /^[\w-]+$/);
  equal(inflateSync(Buffer.from(letters, "base64url")).toString(), TEXT);
  equal(await expand(letters), TEXT);
});

test("a changed letter is noticed", async () => {
  const letters = await compress(TEXT);
  const changed = letters.slice(0, 500) + (letters[500] === "A" ? "B" : "A") + letters.slice(501);
  await rejects(expand(changed), /damaged/);
});

test("what unpacks past the limit is refused", async () => {
  await rejects(expand(await compress("0".repeat(1_000_001)), 1e6), /more than 1 MB/);
});

test("base 64 is the standard one, across chunks", () => {
  for (const content of [0, 1, 8192, 20_000].map(randomBytes))
    equal(base64(content), Buffer.from(content).toString("base64"));
});

test("work comes back with its files", async () => {
  const work = { scene: DEFAULT_SCENE, files: [randomBytes(0), randomBytes(999)] };
  deepEqual(await unpack(await pack(work)), work);
});

test("foreign and newer work is refused with its reason", async () => {
  for (const text of ["", "null", "{}", '{"format": "squarely"}'])
    throws(() => readWork(text), /not a Squarely scene/);
  await rejects(unpack("v999.abc"), /newer version/);
});
