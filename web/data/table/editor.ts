/**
 * One text box has the focus all the time, and lies over the cursor's cell. It is empty and unseen
 * until something is typed, so no key, accent or dictated word can fall between two cells.
 */
import { signal } from "@preact/signals";
import { clear, onBlock } from "./commands";
import type { Grid, Target } from "./grid";
import { form } from "./opening";
import { at, type Extent, HEADER, moved, type Place, tabbed, within } from "./selection";

export type Editor = ReturnType<typeof createEditor>;

/** One that began with its cell's text is `amending`: the arrows then move within the text. */
interface Entry {
  target: Target;
  amending?: string;
}

const SIDEWAYS = ["ArrowLeft", "ArrowRight", "Home", "End"];
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

// AltGr, which types characters, arrives as Ctrl and Alt.
const isControl = ({ ctrlKey, metaKey, altKey }: KeyboardEvent) => (ctrlKey || metaKey) && !altKey;

export function createEditor(grid: Grid, openMenu: () => void) {
  const entry = signal<Entry | null>(null);
  /** The keyboard that a touch screen shows. */
  const keyboard = signal<"none" | "decimal" | "text">("none");
  /** Where a run of Tabs began, which is where Enter returns to. */
  let runStart: number | undefined;
  /** After Escape, Tab leaves the table. */
  let leaving = false;

  const box = () => grid.input.current as HTMLInputElement;
  const cursor = () => grid.selection.peek().cursor;

  /** The cursor may be in a column that Python has yet to add, and must not slip into another. */
  function reach(): Extent {
    const extent = grid.extent.peek();
    return { ...extent, columns: Math.max(extent.columns, cursor().column + 1) };
  }

  function takesTyping({ row, column }: Place): boolean {
    return column !== HEADER && (row === HEADER || grid.columns.peek()[column]?.editable !== false);
  }

  function showKeyboard(wanted: typeof keyboard.value): void {
    if (wanted === keyboard.peek()) return;
    keyboard.value = wanted;
    box().inputMode = wanted;
    // Safari looks at the mode only as the focus arrives. The entry must outlast that.
    const [held, { selectionStart, selectionEnd }] = [entry.peek(), box()];
    entry.value = null;
    box().blur();
    entry.value = held;
    keyboard.value = wanted;
    grid.focus();
    box().setSelectionRange(selectionStart, selectionEnd);
  }

  function offerKeyboard(): void {
    const { row, column } = cursor();
    const numbers = row !== HEADER && (grid.columns.peek()[column]?.type ?? "number") === "number";
    showKeyboard(numbers ? "decimal" : "text");
  }

  function cancel(): void {
    entry.value = null;
    box().value = "";
  }

  function commit(): void {
    const ended = entry.peek();
    if (!ended) return;
    const text = box().value;
    cancel();
    const nothing = ended.target.row === HEADER ? "" : ended.amending;
    if (text !== ended.amending && text !== nothing) grid.type(ended.target, text);
  }

  /** Opens the cell's own text. A derived column's cells are changed by its expression. */
  function amend(selected = false): void {
    const place = cursor();
    const column = grid.columns.peek()[place.column];
    if (entry.peek() || !column) return;
    if (!takesTyping(place)) {
      form.value = { kind: "column", key: column.key };
      return;
    }
    grid.makeRoom(place.row);
    box().value = grid.textAt(place.row, place.column) ?? "";
    entry.value = { target: grid.targetAt(place), amending: box().value };
    if (selected) box().select();
    grid.select(at(place));
  }

  /** Scanners and instruments that act as keyboards may send a tab as text. */
  function onInput(): void {
    const { value } = box();
    const texts = entry.peek()?.amending?.includes("\t") ? [value] : value.split("\t");
    for (const [place, text] of texts.entries()) {
      if (place) tab(1);
      if (texts.length > 1) box().value = text;
      if (text) begin();
    }
  }

  function begin(): void {
    if (entry.peek()) return;
    const place = cursor();
    if (takesTyping(place)) {
      grid.makeRoom(place.row);
      entry.value = { target: grid.targetAt(place) };
      grid.select(at(place));
      return;
    }
    cancel();
    const column = grid.columns.peek()[place.column];
    const text = `${column?.header} is worked out from other columns. Change it in its settings.`;
    if (column) grid.message.value = { text, failed: true };
  }

  function go(place: Place): void {
    commit();
    grid.select(at(grid.outline.peek() ? within(place, reach()) : place));
    if (keyboard.peek() !== "none") offerKeyboard();
  }

  /** False at the very start, where the key leaves the table. */
  function tab(step: 1 | -1): boolean {
    const { row, column } = cursor();
    const all = grid.columns.peek().map((_, place) => place);
    const open = all.filter((place) => takesTyping({ row, column: place }));
    const place = tabbed(cursor(), step, open);
    if (!place) return false;
    runStart = place.row === row ? (runStart ?? Math.max(column, 0)) : undefined;
    go(place);
    return true;
  }

  function enter(step: 1 | -1): void {
    const { row, column } = cursor();
    go({ row: row + step, column: runStart ?? column });
    runStart = undefined;
  }

  function move({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    if (entry.peek()?.amending !== undefined && SIDEWAYS.includes(key)) return false;
    const { cursor, corner } = grid.selection.peek();
    const [extent, page] = [reach(), Math.floor(grid.viewport.pageLines())];
    const place = moved(shiftKey ? corner : cursor, key, ctrlKey || metaKey, extent, page);
    if (!place) return false;
    runStart = undefined;
    commit();
    if (shiftKey) grid.select({ cursor, corner: place });
    else go(place);
    return true;
  }

  function selectAlong(change: Partial<Place>): void {
    const { cursor, corner } = grid.selection.peek();
    grid.select({ cursor: { ...cursor, ...change }, corner }, null);
  }

  /** What a key does while nothing is being typed. */
  function command(event: KeyboardEvent) {
    const { key, shiftKey } = event;
    const name = `${isControl(event) ? "Ctrl+" : ""}${shiftKey ? "Shift+" : ""}${key.toLowerCase()}`;
    const commands: Record<string, (() => void) | undefined> = {
      f2: () => amend(),
      delete: () => clear(grid),
      backspace: cursor().row === HEADER ? () => amend(true) : () => clear(grid),
      " ": cursor().column === HEADER ? () => grid.toggle(grid.block.peek()) : undefined,
      "Shift+ ": () => selectAlong({ column: HEADER }),
      "Ctrl+ ": () => selectAlong({ row: HEADER }),
      "Ctrl+a": () => selectAlong({ row: HEADER, column: HEADER }),
      "Ctrl+d": () => onBlock(grid, "fill_down"),
      "Ctrl+z": () => grid.travel("undo"),
      "Ctrl+y": () => grid.travel("redo"),
      "Ctrl+Shift+z": () => grid.travel("redo"),
      "Shift+f10": openMenu,
      contextmenu: openMenu,
    };
    return commands[name];
  }

  function press(event: KeyboardEvent): boolean {
    const { key, shiftKey, altKey } = event;
    if (MODIFIERS.includes(key) || event.isComposing) return false;
    const left = leaving;
    leaving = key === "Escape";
    if (key === "Tab") return !left && tab(shiftKey ? -1 : 1);
    if (key === "Enter") enter(shiftKey ? -1 : 1);
    else if (key === "Escape") {
      leaving = !entry.peek();
      grid.message.value = null;
      cancel();
    } else if (altKey && key === "ArrowDown") {
      commit();
      openMenu();
    } else if (entry.peek() && key.toLowerCase() === "z" && isControl(event)) cancel();
    else if (altKey || !move(event)) {
      const act = entry.peek() ? undefined : command(event);
      if (act) grid.message.value = null;
      act?.();
      return Boolean(act);
    }
    return true;
  }

  return {
    entry,
    keyboard,
    showKeyboard,
    offerKeyboard,
    takesTyping,
    amend,
    commit,
    cancel,
    tab,
    enter,
    onInput,

    /** The pointer has chosen another place. */
    leave(): void {
      commit();
      grid.message.value = null;
      runStart = undefined;
      leaving = false;
    },

    insert(text: string): void {
      box().setRangeText(text, box().selectionStart ?? 0, box().selectionEnd ?? 0, "end");
      onInput();
    },

    onKeyDown(event: KeyboardEvent): void {
      if (press(event)) event.preventDefault();
    },

    onBlur(): void {
      // Looking something up in another window does not end the entry.
      if (document.activeElement === box()) return;
      commit();
      leaving = false;
      keyboard.value = "none";
    },
  };
}
