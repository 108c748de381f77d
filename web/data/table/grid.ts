/** One open table: what is selected, and the changes that Python has yet to show. */
import { batch, computed, signal } from "@preact/signals";
import type { CellBlock, EditedTable, RowOrder, TableColumn } from "../../generated/contract";
import { highlightedRow } from "../../plot/highlight";
import type { Store } from "../../state/store";
import type { Outcome } from "../../worker/protocol";
import { createContents, UNSORTED } from "./contents";
import { type Action, edit, type Request } from "./edits";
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
}

/** A change that is not in the rows on show yet. Typed text and ticks are drawn meanwhile. */
interface Change {
  typed?: Target & { text: string };
  ticked?: { block: CellBlock; included: boolean };
  applied?: boolean;
}

/** The blank rows under a typed table. A file has one. */
const BLANK_ROWS = 12;
const WIDTH = { least: 104, most: 260, character: 8 };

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
      changes.peek().some(({ typed, applied }) => applied && typed?.number)
        ? targetAt(selection.peek().cursor).number
        : undefined,
    follow(row) {
      const { cursor } = selection.peek();
      if (row !== cursor.row) select(at({ ...cursor, row }));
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

  function targetAt(place: Place): Target {
    const numbered =
      loaded.peek()?.order === order.peek() && changes.peek().every((c) => c.typed ?? c.ticked);
    if (isUnsorted(order.peek()) || !numbered) return place;
    return { ...place, number: rowAt(place.row)?.number };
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
    const outcome = await edit(store, request);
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
    targetAt,
    textAt,
    isIncluded,
    focus: () => input.current?.focus({ preventScroll: true }),

    /** For a form, which tells a problem itself. */
    submit: (action: Action) => send({ action, order: UNSORTED }),
    act: (action: Action) => act({ action, order: order.peek() }),

    type(target: Target, text: string): void {
      const { row, column, number } = target;
      const block: CellBlock = { row: number ? number - 1 : row, column, rows: 1, columns: 1 };
      const request: Request =
        row === HEADER
          ? rename(column, text)
          : { action: { kind: "type", block, text }, order: number ? UNSORTED : order.peek() };
      void act(request, { typed: { ...target, text } });
    },

    /** Excludes rows, or brings them back. The first of them says which. */
    toggle(block: CellBlock): void {
      const included = !isIncluded(block.row);
      const action: Action = { kind: included ? "include" : "exclude", block };
      void act({ action, order: order.peek() }, { ticked: { block, included } });
    },

    reorder(change: Partial<RowOrder>): void {
      order.value = { ...order.peek(), ...change };
      viewport.reveal({ row: 0, column: HEADER });
    },
  };
}
