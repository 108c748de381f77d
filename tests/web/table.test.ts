import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import { blockOf, HEADER, moved, tabbed } from "../../web/data/table/selection";
import { STRETCH, startForLine, startForPlace } from "../../web/data/table/stretch";
import { seeded } from "./random";

const EXTENT = { rows: 5, columns: 3, lines: 6 };
const place = (row: number, column: number) => ({ row, column });

test("a selection is a block whichever way it was drawn, and from a header is whole", () => {
  const block = (cursor: [number, number], corner: [number, number]) =>
    Object.values(blockOf({ cursor: place(...cursor), corner: place(...corner) }, EXTENT));
  deepEqual(block([3, 2], [1, 1]), [1, 1, 3, 2]);
  deepEqual(block([1, 1], [HEADER, HEADER]), [0, 0, 2, 2]);
  deepEqual(block([HEADER, 1], [HEADER, 2]), [0, 1, 5, 2]);
  deepEqual(block([2, HEADER], [2, HEADER]), [2, 0, 1, 3]);
});

test("keys stay within the table, and Tab wraps past columns that take no typing", () => {
  deepEqual(moved(place(5, 2), "ArrowDown", false, EXTENT, 10), place(5, 2));
  deepEqual(moved(place(0, 0), "End", true, EXTENT, 10), place(4, 2));
  deepEqual(moved(place(3, 1), "PageUp", false, EXTENT, 10), place(0, 1));
  equal(moved(place(0, 0), "a", false, EXTENT, 10), undefined);
  deepEqual(tabbed(place(0, 0), 1, [0, 2]), place(0, 2));
  deepEqual(tabbed(place(0, 2), 1, [0, 2]), place(1, 0));
  deepEqual(tabbed(place(1, 0), -1, [0, 2]), place(0, 2));
  equal(tabbed(place(0, 0), -1, [0, 2]), undefined);
});

test("every line lies in its stretch, where the scroll bar would find it again", () => {
  const random = seeded(1);
  for (const lines of [10, STRETCH, STRETCH + 1, 123_457, 2_000_001]) {
    const some = Array.from({ length: 200 }, () => Math.floor(random() * lines));
    for (const line of [0, lines - 1, ...some]) {
      const start = startForLine(line, lines);
      ok(start >= 0 && start <= line && line < start + STRETCH);
      ok(Math.abs(startForPlace(line - start, lines) - start) <= 10);
    }
  }
});
