/** What the page holds of a table: its outline, the rows around those in sight, and their order. */
import { batch, effect, signal } from "@preact/signals";
import {
  type CellBlock,
  type ColumnProfile,
  EMPTY_OUTLINE,
  EMPTY_TABLE,
  type Problem,
  type RowOrder,
  type Scene,
  type TableOutline,
  type TableRow,
  type TableRows,
} from "../../generated/contract";
import { askUnlessCancelled } from "../../state/panel";
import type { Store } from "../../state/store";
import { queue } from "../../worker/engine";
import type { Python } from "../../worker/protocol";
import { holds } from "./selection";

export const UNSORTED: RowOrder = { sort: null, descending: false, hide_filtered: false };
/** So many more are fetched on each side, and more again once half of those are in sight. */
const SPARE = { rows: 40, columns: 4 };

export interface Loaded extends TableRows {
  scene: Scene;
  order: RowOrder;
  asked: CellBlock;
}

/** How the grid takes part in a refresh. */
interface Follower {
  /** Called as a refresh starts. Its result is called as the new rows go on show. */
  refreshing(): () => void;
  /** The number of a row that must stay under the cursor, although it may have moved. */
  followed(): number | undefined;
  /** `unhidden` if filtered rows had to be shown again for that. */
  follow(place: number, unhidden: boolean): void;
}

function widened(block: CellBlock, share: number): CellBlock {
  const [down, across] = [share * SPARE.rows, share * SPARE.columns];
  const [row, column] = [Math.max(block.row - down, 0), Math.max(block.column - across, 0)];
  const rows = block.row + block.rows + down - row;
  return { row, column, rows, columns: block.column + block.columns + across - column };
}

export function covers(outer: CellBlock, { row, column, rows, columns }: CellBlock): boolean {
  return holds(outer, row, column) && holds(outer, row + rows - 1, column + columns - 1);
}

export function createContents({ inputs }: Store, follower: Follower) {
  const blank = inputs.peek().data.steps === EMPTY_TABLE.steps;
  const outline = signal<TableOutline | undefined>(blank ? EMPTY_OUTLINE : undefined);
  const loaded = signal<Loaded | undefined>(undefined);
  const profiles = signal<ReadonlyMap<string, ColumnProfile>>(new Map());
  const problem = signal<Problem | undefined>(undefined);
  const order = signal(UNSORTED);
  const inSight = signal<CellBlock>({ row: 0, column: 0, rows: 20, columns: 4 });
  let profiled = { scene: undefined as Scene | undefined, column: 0, columns: 0 };
  let watching = false;

  async function refresh(python: Python): Promise<void> {
    if (!watching) return;
    const [scene, wanted, last] = [inputs.peek(), order.peek(), loaded.peek()];
    const shown = follower.refreshing();
    const current = last?.scene === scene && !problem.peek();
    const fits = current && last.order === wanted;
    if (fits && covers(last.asked, widened(inSight.peek(), 0.5))) return shown();
    const whole = current ? null : await askUnlessCancelled(python, "data_table", scene, {});
    if (whole && "problem" in whole) return fail(whole.problem, shown);
    const number = follower.followed();
    async function placeIn(order: RowOrder): Promise<number | null> {
      const found = number && (await python.panel("data_row", scene, { number, order }));
      return found && "value" in found ? found.value.place : null;
    }
    let [used, place] = [wanted, await placeIn(wanted)];
    // If its row vanished, the next keys would land in another.
    if (number && place === null && wanted.hide_filtered) {
      used = { ...wanted, hide_filtered: false };
      place = await placeIn(used);
    }
    const sight = inSight.peek();
    const row = place ?? sight.row;
    const away = place !== null && !holds(sight, row, sight.column);
    const block = widened(away ? { ...sight, row: row - (sight.rows >> 1) } : sight, 1);
    const rows = await askUnlessCancelled(python, "data_rows", scene, { block, order: used });
    if ("problem" in rows) return fail(rows.problem, shown);
    if (number !== follower.followed()) return queue.add(refresh);
    batch(() => {
      if (whole) outline.value = whole.value;
      loaded.value = { ...rows.value, scene, order: used, asked: block };
      if (used !== wanted) order.value = used;
      problem.value = undefined;
      shown();
      if (place !== null) follower.follow(place, used !== wanted);
    });
    queue.add(profile);
  }

  function fail(reason: Problem, shown: () => void): void {
    batch(() => {
      problem.value = reason;
      shown();
    });
  }

  async function profile(python: Python): Promise<void> {
    const { scene, asked } = loaded.peek() as Loaded;
    const { column, columns } = asked;
    const known = profiled.column === column && profiled.columns >= columns;
    if (!watching || scene !== inputs.peek() || (known && profiled.scene === scene)) return;
    const outcome = await askUnlessCancelled(python, "data_profiles", scene, { column, columns });
    profiled = { scene, column, columns };
    const found = "value" in outcome ? outcome.value.columns : [];
    profiles.value = new Map(found.map((each) => [each.key, each]));
  }

  /** A moment late and at the back, so that the plot is ahead of the table in the queue. */
  function request(): void {
    queueMicrotask(() => {
      queue.remove(refresh);
      queue.add(refresh);
    });
  }

  return {
    outline,
    loaded,
    profiles,
    problem,
    order,
    inSight,
    request,

    /** Keeps all this up to date, until the function that it gives is called. */
    watch(): () => void {
      watching = true;
      const stop = effect(() => {
        void [inputs.value, order.value, inSight.value];
        request();
      });
      return () => {
        watching = false;
        stop();
      };
    },

    rowAt(place: number): TableRow | undefined {
      const rows = loaded.value;
      return rows?.rows[place - rows.block.row];
    },
  };
}
