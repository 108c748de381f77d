import { equal } from "node:assert/strict";
import { test } from "node:test";
import { DEFAULT_SCENE } from "../../web/generated/contract";
import { sameInputs } from "../../web/state/inputs";
import { patched } from "../../web/state/patch";
import { createStore } from "../../web/state/store";

test("turning a plot or opening a tab asks for no new results", () => {
  const { inputs, scene, navigate, patch } = createStore(DEFAULT_SCENE);
  navigate({ explore: { detail: "noise", angles: { turn: 1 } } });
  equal(inputs.value, DEFAULT_SCENE);
  patch({ explore: { degree: 7 } });
  equal(inputs.value, scene.value);
});

test("only the model on screen is an input", () => {
  const other = patched(DEFAULT_SCENE, { data: { model: { formula: "y ~ z" } } });
  equal(sameInputs(DEFAULT_SCENE, other), true);
  equal(sameInputs({ ...DEFAULT_SCENE, view: "data" }, { ...other, view: "data" }), false);
});
