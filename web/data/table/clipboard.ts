/** Blocks of cells to and from the clipboard, as a spreadsheet writes them. */
import { queue } from "../../worker/engine";
import { afterEdits } from "./edits";
import type { Grid } from "./grid";
import { HEADER, isSame, selectionOf } from "./selection";

function line(cells: readonly string[]): string {
  const quoted = (cell: string) =>
    /["\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return cells.map(quoted).join("\t");
}

/** The whole table goes with its names. A column does not, or it would be pasted a row too low. */
function heading(grid: Grid): string {
  const whole = isSame(grid.selection.peek().cursor, { row: HEADER, column: HEADER });
  return whole ? `${line(grid.columns.peek().map(({ header }) => header))}\n` : "";
}

/** The selected cells, if the page has them all. */
function textInHand(grid: Grid): string | undefined {
  const { row, column, rows, columns } = grid.block.peek();
  const lines = [];
  for (let down = 0; down < rows; down++) {
    const cells = Array.from({ length: columns }, (_, k) => grid.textAt(row + down, column + k));
    if (cells.includes(undefined)) return undefined;
    lines.push(line(cells as string[]));
  }
  return heading(grid) + lines.join("\n");
}

async function textFromPython(grid: Grid): Promise<string> {
  const [above, block, order] = [heading(grid), grid.block.peek(), grid.order.peek()];
  await new Promise<void>((resume) => afterEdits(resume));
  const outcome = await queue.run((python) =>
    python.command("data_copy", grid.store.scene.peek(), { block, order }),
  );
  if ("problem" in outcome) throw new RangeError(outcome.problem.message);
  return above + outcome.value.text;
}

function refuse(grid: Grid, text: string): false {
  grid.message.value = { text, failed: true };
  return false;
}

/** True once the cells are on the clipboard. An event takes them at once, and on plain http too. */
export async function copy(grid: Grid, event?: ClipboardEvent): Promise<boolean> {
  event?.preventDefault();
  const known = textInHand(grid);
  if (event && known !== undefined) {
    event.clipboardData?.setData("text/plain", known);
    return true;
  }
  const text = known === undefined ? textFromPython(grid) : Promise.resolve(known);
  const blob = text.then((cells) => new Blob([cells], { type: "text/plain" }));
  const writing = async () =>
    navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  const [cells, written] = await Promise.allSettled([blob, writing()]);
  if (cells.status === "rejected") return refuse(grid, cells.reason.message);
  if (written.status === "rejected")
    return refuse(grid, "The browser would not copy these cells. Download the table instead.");
  grid.message.value = { text: "Copied.", failed: false };
  return true;
}

export async function cut(grid: Grid, event: ClipboardEvent): Promise<void> {
  const action = { kind: "type", block: grid.block.peek(), text: "" } as const;
  if (await copy(grid, event)) await grid.act(action);
}

export async function paste(grid: Grid, text: string): Promise<void> {
  const { cursor } = grid.selection.peek();
  grid.makeRoom(grid.block.peek().row);
  const pasted = await grid.act({ kind: "paste", block: grid.block.peek(), text });
  // Sorting may have scattered what was pasted.
  if (
    pasted?.block &&
    grid.order.peek().sort === null &&
    isSame(grid.selection.peek().cursor, cursor)
  )
    grid.select(selectionOf(pasted.block), null);
}

export async function pasteFromClipboard(grid: Grid): Promise<void> {
  try {
    await paste(grid, await navigator.clipboard.readText());
  } catch {
    refuse(grid, "The browser kept the clipboard to itself. Paste into a cell instead.");
  }
}
