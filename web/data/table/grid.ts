/** One open table: what is selected, and the changes that Python has yet to show. */
import { batch, computed, signal } from "@preact/signals";
import type { CellBlock, EditedTable, RowOrder, TableColumn } from "../../generated/contract";
import { highlightedRow } from "../../plot/highlight";
import { type Draft, originOf } from "../../shelf/drafts";
import type { Store } from "../../state/store";
import type { Outcome } from "../../worker/protocol";
import { createContents, UNSORTED } from "./contents";
import { type Action, afterEdits, edit, type Request } from "./edits";
import {
  at,
  blockOf,
  HEADER,
  holds,
  isSame,
  type Place,
  type Selection,
  within,
} from "./selection";
import { createViewport } from "./viewport";

export type Grid = ReturnType<typeof createGrid>;

/** A cell to type in. While rows are sorted, its row's `number` finds it wherever it has moved. */
export interface Target extends Place {
  number?: number;
  /** The analysis in which the typing began. Another may be on show by the time it ends. */
  draft: Draft;
}

/** A change that is not in the rows on show yet. Typed text and ticks are drawn meanwhile. */
interface Change {
  typed?: Target & { text: string };
  ticked?: { block: CellBlock; included: boolean };
  /** It changes cells, and so may move rows in the order on show, but renumbers none. */
  rewrites?: boolean;
  applied?: boolean;
}

/** The blank rows under a typed table. A file has one. */
const BLANK_ROWS = 12;
const WIDTH = { least: 104, most: 260, character: 8 };
const REWRITING: readonly Action["kind"][] = ["type", "paste", "fill_down", "restore"];

const isUnsorted = ({ sort, hide_filtered }: RowOrder) => sort === null && !hide_filtered;

export function createGrid(store: Store) {
  const changes = signal<readonly Change[]>([]);
  const chosen = signal<Selection>(at({ row: 0, column: 0 }));
  /** What became of the last action. */
  const message = signal<{ text: string; failed: boolean } | null>(null);
  let awaited: Place | undefined;
  const input = { current: null as HTMLInputElement | null };

  const contents = createContents(store, {
    refreshing() {
      const shown = changes.peek().filter(({ applied }) => applied);
      return () => {
        if (!shown.length) return;
        changes.value = changes.peek().filter((each) => !shown.includes(each));
        if (awaited) reveal(awaited);
      };
    },
    followed: () =>
      changes.peek().some(({ rewrites, applied }) => applied && rewrites)
        ? numberAt(selection.peek().cursor.row)
        : undefined,
    follow(row, unhidden) {
      const { cursor } = selection.peek();
      if (row !== cursor.row) select(at({ ...cursor, row }));
      const text = "This row no longer passes the filters, so all rows are shown.";
      if (unhidden) message.value = { text, failed: false };
    },
  });
  const { outline, loaded, order, rowAt } = contents;

  const columns = computed<readonly TableColumn[]>(() => outline.value?.columns ?? []);
  const extent = computed(() => {
    const typed = changes.value.map((change) => (change.typed?.row ?? HEADER) + 1);
    const rows = Math.max(loaded.value?.row_count ?? 0, ...typed);
    const blank = store.scene.peek().data.source?.file.kind === "typed" ? BLANK_ROWS : 1;
    return { rows, columns: columns.value.length, lines: rows + blank };
  });
  // A change on its way may be about to add the place that is selected.
  const selection = computed(() => {
    const { cursor, corner } = chosen.value;
    if (changes.value.length || !outline.value) return chosen.value;
    return { cursor: within(cursor, extent.value), corner: within(corner, extent.value) };
  });
  const block = computed(() => blockOf(selection.value, extent.value));

  /** Columns only ever widen, so that they hold still while the table scrolls. */
  const longest = new Map<string, number>();
  const widths = computed(() =>
    columns.value.map(({ key, header }, column) => {
      const { rows = [], block } = loaded.value ?? {};
      const lengths = rows.map(({ cells }) => cells[column - (block?.column ?? 0)]?.length ?? 0);
      longest.set(key, Math.max(longest.get(key) ?? 0, ...lengths));
      const characters = Math.max(longest.get(key) ?? 0, header.length + 3);
      return Math.min(Math.max(WIDTH.character * characters + 18, WIDTH.least), WIDTH.most);
    }),
  );
  const viewport = createViewport(
    computed(() => extent.value.lines),
    widths,
  );

  function select(next: Selection, revealed: Place | null = next.corner): void {
    chosen.value = next;
    highlightedRow().value = rowAt(next.cursor.row)?.number ?? null;
    if (!message.peek()?.failed) message.value = null;
    if (revealed) reveal(revealed);
  }

  /** It waits for the page to be drawn, and does it again for a place that is yet to be added. */
  function reveal(place: Place): void {
    const ahead = !isSame(place, within(place, extent.peek()));
    awaited = ahead && changes.peek().length ? place : undefined;
    queueMicrotask(() => viewport.reveal(place));
  }

  /** The number of the row that is seen at a place, where a change could move it from there. */
  function numberAt(row: number): number | undefined {
    const numbered =
      loaded.peek()?.order === order.peek() && changes.peek().every((c) => c.rewrites || c.ticked);
    return numbered && !isUnsorted(order.peek()) ? rowAt(row)?.number : undefined;
  }

  /** A new row ends the sorting, which would carry it off before its other cells are typed. */
  function makeRoom(row: number): void {
    if (order.peek().sort !== null && row >= (loaded.peek()?.row_count ?? 0))
      order.value = { ...order.peek(), sort: null };
  }

  function targetAt(place: Place): Target {
    return { ...place, number: numberAt(place.row), draft: originOf(store.scene.peek()).data };
  }

  /** An action on one row finds that row, wherever the changes ahead of it have moved it. */
  function aimed(action: Action): Request {
    const shown = order.peek();
    if (!("block" in action) || action.block.rows > 1 || !changes.peek().length)
      return { action, order: shown };
    const number = numberAt(action.block.row);
    if (!number) return { action, order: shown };
    return async (python, scene) => {
      const found = await python.panel("data_row", scene, { number, order: shown });
      const place = "value" in found ? found.value.place : null;
      const block = { ...action.block, row: place ?? number - 1 };
      return { action: { ...action, block }, order: place === null ? UNSORTED : shown };
    };
  }

  /** Undefined while the cell has not arrived. */
  function textAt(row: number, column: number): string | undefined {
    const known = rowAt(row);
    const typed = changes.value.findLast(
      ({ typed }) =>
        typed?.column === column &&
        (typed.number ? typed.number === known?.number : typed.row === row),
    )?.typed;
    if (typed) return typed.text;
    if (row === HEADER) return columns.value[column]?.header;
    if (row >= (loaded.value?.row_count ?? 0)) return "";
    return known?.cells[column - (loaded.value?.block.column ?? 0)];
  }

  function isIncluded(row: number): boolean {
    const last = changes.value.findLast(
      ({ ticked }) => ticked && holds(ticked.block, row, ticked.block.column),
    );
    return last?.ticked?.included ?? rowAt(row)?.status !== "excluded";
  }

  async function send(request: Request, change: Change = {}): Promise<Outcome<EditedTable>> {
    batch(() => {
      changes.value = [...changes.peek(), change];
      // Someone who types on without looking must still learn of a refusal.
      if (!change.typed) message.value = null;
    });
    const outcome = await edit(store, request, change.typed?.draft);
    change.applied = true;
    contents.request();
    return outcome;
  }

  /** Makes a change, and tells under the table what became of it. */
  async function act(request: Request, change: Change = {}): Promise<EditedTable | undefined> {
    const { typed } = change;
    const outcome = await send(request, change);
    if ("problem" in outcome) {
      const lost = typed?.text ? `“${typed.text}” was not entered. ` : "";
      message.value = { text: lost + outcome.problem.message, failed: true };
      return undefined;
    }
    const { notes } = outcome.value;
    if (notes.length) message.value = { text: notes.join(" "), failed: false };
    return outcome.value;
  }

  function rename(column: number, name: string): Request {
    return async (python, scene) => {
      const now = await python.panel("data_table", scene);
      const key = ("value" in now ? now.value.columns : columns.peek())[column]?.key ?? "";
      return { action: { kind: "name", key, name, unit: null }, order: UNSORTED };
    };
  }

  return {
    ...contents,
    store,
    input,
    viewport,
    columns,
    extent,
    selection,
    block,
    message,
    select,
    makeRoom,
    targetAt,
    textAt,
    isIncluded,
    focus: () => input.current?.focus({ preventScroll: true }),

    /** For a form, which tells a problem itself. */
    submit: (action: Action) => send({ action, order: UNSORTED }),
    act: (action: Action) => act(aimed(action), { rewrites: REWRITING.includes(action.kind) }),

    type(target: Target, text: string): void {
      const { row, column, number } = target;
      const block: CellBlock = { row: number ? number - 1 : row, column, rows: 1, columns: 1 };
      const request: Request =
        row === HEADER
          ? rename(column, text)
          : { action: { kind: "type", block, text }, order: number ? UNSORTED : order.peek() };
      void act(request, { typed: { ...target, text }, rewrites: true });
    },

    /** Excludes rows, or brings them back. The first of them says which. */
    toggle(block: CellBlock): void {
      const included = !isIncluded(block.row);
      const action: Action = { kind: included ? "include" : "exclude", block };
      void act(aimed(action), { ticked: { block, included } });
    },

    /** Undo or redo. The cursor stays with a row that it moves. */
    travel(way: "undo" | "redo"): void {
      afterEdits(() => {
        store.history[way]();
        changes.value = [...changes.peek(), { rewrites: true, applied: true }];
        contents.request();
      });
    },

    reorder(change: Partial<RowOrder>): void {
      order.value = { ...order.peek(), ...change };
      viewport.reveal({ row: 0, column: HEADER });
    },
  };
}
