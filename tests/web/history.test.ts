import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { createHistory, type History } from "../../web/state/history";

function undoAll(history: History<number>): number[] {
  const seen = [];
  while (history.canUndo.value) {
    history.undo();
    seen.push(history.present.value);
  }
  return seen;
}

function drag(history: History<number>, owner: string, ...values: number[]): void {
  for (const value of values) history.extend(owner, "drag", () => history.record(value));
}

test("a new step drops what could be redone", () => {
  const history = createHistory(0);
  history.record(1);
  history.undo();
  history.redo();
  equal(history.present.value, 1);
  history.undo();
  history.record(2);
  equal(history.canRedo.value, false);
  deepEqual(undoAll(history), [0]);
});

test("neither an amendment nor the same value is a step", () => {
  const history = createHistory(0);
  history.amend(1);
  history.record(1);
  deepEqual([history.present.value, history.canUndo.value], [1, false]);
});

test("a gesture is one step, which nothing else joins", () => {
  const history = createHistory(0);
  drag(history, "slider", 1, 2);
  drag(history, "point", 3, 4);
  history.end("slider");
  equal(history.gesture.value, "drag");
  history.record(5);
  equal(history.gesture.value, null);
  drag(history, "point", 6);
  history.end("point");
  drag(history, "point", 7);
  deepEqual(undoAll(history), [6, 5, 4, 2, 0]);
});

test("only its owner cancels a gesture, and then redo is back", () => {
  const history = createHistory(0);
  history.record(1);
  history.undo();
  drag(history, "point", 2, 3);
  deepEqual([history.cancel("slider"), history.cancel("point")], [false, true]);
  deepEqual([history.present.value, history.canUndo.value], [0, false]);
  history.redo();
  equal(history.present.value, 1);
});

test("the last 200 steps are kept", () => {
  const history = createHistory(0);
  for (let value = 1; value <= 300; value++) history.record(value);
  equal(undoAll(history).length, 200);
  equal(history.present.value, 100);
});
