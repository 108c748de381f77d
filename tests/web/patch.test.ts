import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { DEFAULT_SCENE } from "../../web/generated/contract";
import { patched } from "../../web/state/patch";

test("objects merge, while arrays and null replace", () => {
  const value = { part: { kept: 1, list: [1, 2] }, gone: { a: 1 }, absent: null };
  const before = structuredClone(value);
  deepEqual(patched(value, { part: { list: [3] }, gone: null, absent: { b: 2 } }), {
    part: { kept: 1, list: [3] },
    gone: null,
    absent: { b: 2 },
  });
  deepEqual(value, before);
});

test("what did not change is shared", () => {
  const { degree, source } = DEFAULT_SCENE.explore;
  equal(patched(DEFAULT_SCENE, { explore: { degree } }), DEFAULT_SCENE);
  equal(patched(DEFAULT_SCENE, { explore: { degree: degree + 1 } }).explore.source, source);
});

test("a symbol follows the change, as a scene's drafts must", () => {
  const mark = Symbol();
  equal(patched({ a: 1, [mark]: "draft" }, { a: 2 })[mark], "draft");
});

test("a key from a link is only a key", () => {
  const result = patched({}, JSON.parse('{"__proto__": {"degree": 1}}'));
  deepEqual([result.degree, {}.degree], [undefined, undefined]);
});
