/** All that can be done to the selected cells, for the menu and for the keys. */
import type { MenuItem } from "../../controls/Menu";
import { formatCount } from "../../controls/numbers";
import type { OnBlock } from "../../generated/contract";
import { copy, pasteFromClipboard } from "./clipboard";
import type { Grid } from "./grid";
import { form } from "./opening";
import { at, HEADER } from "./selection";

export function onBlock(grid: Grid, kind: OnBlock["kind"]): void {
  void grid.act({ kind, block: grid.block.peek() });
}

export function clear(grid: Grid): void {
  void grid.act({ kind: "type", block: grid.block.peek(), text: "" });
}

/** The cursor goes to its header, so that its name can be typed. */
export function addColumn(grid: Grid, column = grid.columns.peek().length): void {
  const place = { row: HEADER, column };
  const block = { row: 0, column, rows: 1, columns: 1 };
  void grid.act({ kind: "insert_columns", block });
  grid.select(at(place));
}

function several(count: number, noun: string): string {
  return count === 1 ? noun : `${formatCount(count)} ${noun}s`;
}

function cellItems(grid: Grid): MenuItem[] {
  const edited = grid.outline.peek()?.edited_cells;
  const fromFile = grid.store.scene.peek().data.source?.file.kind !== "typed";
  const restore = { label: "Restore the file's values", act: () => onBlock(grid, "restore") };
  return [
    { label: "Undo", keys: "Ctrl+Z", act: () => grid.travel("undo") },
    { label: "Copy", keys: "Ctrl+C", act: () => copy(grid) },
    { label: "Paste", keys: "Ctrl+V", act: () => pasteFromClipboard(grid) },
    { label: "Fill down", keys: "Ctrl+D", act: () => onBlock(grid, "fill_down") },
    { label: "Clear", keys: "Delete", act: () => clear(grid) },
    ...(edited && fromFile ? [restore] : []),
  ];
}

function rowItems(grid: Grid): MenuItem[] {
  const rows = several(grid.block.peek().rows, "row");
  const excluded = !grid.isIncluded(grid.block.peek().row);
  const insert = { label: `Insert ${rows} above`, act: () => onBlock(grid, "insert_rows") };
  return [
    {
      label: `${excluded ? "Include" : "Exclude"} ${rows}`,
      act: () => grid.toggle(grid.block.peek()),
    },
    // An empty row is sorted last, not above.
    ...(grid.order.peek().sort === null ? [insert] : []),
    { label: `Delete ${rows}`, act: () => onBlock(grid, "delete_rows") },
  ];
}

function columnItems(grid: Grid): MenuItem[][] {
  const { column, columns } = grid.block.peek();
  const key = grid.columns.peek()[column]?.key ?? "";
  const { sort, descending } = grid.order.peek();
  const sorting = (label: string, down: boolean): MenuItem =>
    sort === key && descending === down
      ? { label: "Stop sorting", act: () => grid.reorder({ sort: null }) }
      : { label, act: () => grid.reorder({ sort: key, descending: down }) };
  const opening = (label: string, kind: "column" | "filter"): MenuItem => ({
    label,
    act() {
      form.value = { kind, key };
    },
  });
  return [
    [
      opening("Column settings…", "column"),
      opening("Filter by this column…", "filter"),
      sorting("Sort ascending", false),
      sorting("Sort descending", true),
    ],
    [
      { label: "Insert column left", act: () => addColumn(grid, column) },
      { label: "Insert column right", act: () => addColumn(grid, column + columns) },
      { label: `Delete ${several(columns, "column")}`, act: () => onBlock(grid, "delete_columns") },
    ],
  ];
}

/** In groups. On a header, it has only what concerns that column or row. */
export function menuOf(grid: Grid): MenuItem[][] {
  const { row, column } = grid.selection.peek().cursor;
  if (row === HEADER)
    return column === HEADER ? [cellItems(grid)] : [...columnItems(grid), cellItems(grid)];
  return column === HEADER
    ? [rowItems(grid), cellItems(grid)]
    : [cellItems(grid), rowItems(grid), ...columnItems(grid)];
}
