/** The grid, with its tools and the form that one of them has opened. */
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { IconButton } from "../../controls/Icon";
import { Menu } from "../../controls/Menu";
import { DownloadButton } from "../panes/DownloadButton";
import { ColumnForm, DeriveForm, StackForm } from "./columnForms";
import { menuOf } from "./commands";
import { createEditor } from "./editor";
import { FilterForm } from "./FilterForm";
import { GridView } from "./GridView";
import type { Grid } from "./grid";
import { Keypad } from "./Keypad";
import { closeForm, type Form, form, summoned } from "./opening";

/** A cell with more characters than this may not show them all. */
const CUT_SHORT = 24;
const TITLES = { filter: "Filter", derive: "New column", stack: "Stack", column: "Column" };

function OpenForm({ grid, shown }: { grid: Grid; shown: Form }) {
  const box = useRef<HTMLElement>(null);
  const column = grid.columns.value.find(({ key }) => shown.kind === "column" && key === shown.key);
  const ready = shown.kind !== "column" || Boolean(column);
  useLayoutEffect(() => {
    // After any menu that opened this has handed the focus back.
    queueMicrotask(() => box.current?.querySelector<HTMLElement>("input, select")?.focus());
  }, [shown.kind, column?.key]);
  function close(): void {
    closeForm();
    grid.focus();
  }
  if (!ready) return null;
  return (
    <section
      ref={box}
      class="table-form"
      aria-label={TITLES[shown.kind]}
      onKeyDown={(event) => event.key === "Escape" && close()}
    >
      <IconButton icon="close" label="Close this form" onClick={close} />
      {shown.kind === "filter" && <FilterForm grid={grid} column={shown.key} />}
      {shown.kind === "derive" && <DeriveForm grid={grid} />}
      {shown.kind === "stack" && <StackForm grid={grid} onDone={close} />}
      {column && <ColumnForm key={column.key} grid={grid} column={column} />}
    </section>
  );
}

function FormButton({ opens, label }: { opens(): Form; label: string }) {
  const open = form.value?.kind === opens().kind;
  return (
    <button
      type="button"
      class="button"
      aria-expanded={open}
      onClick={() => {
        form.value = open ? null : opens();
      }}
    >
      {label}
    </button>
  );
}

/** What became of the last action, or else what there is to know of the cursor's cell. */
function Remark({ grid }: { grid: Grid }) {
  const { row, column } = grid.selection.value.cursor;
  const own = grid.rowAt(row);
  const marks = own?.marks.filter((mark) => mark.column === column) ?? [];
  const { expression, problem } = grid.columns.value[column] ?? {};
  const derived = problem?.message ?? (expression && `= ${expression}`);
  const about = marks.map(({ message }) => message).join(" ") || derived;
  const reason = own?.status === "empty" ? "" : own?.reason;
  const cell = grid.textAt(row, column) ?? "";
  const { text = about || reason || (cell.length > CUT_SHORT && cell), failed = false } =
    grid.message.value ?? {};
  return (
    <p class={failed ? "problem table-remark" : "hint table-remark"} role="status">
      {text}
    </p>
  );
}

export function RowsPane({ grid }: { grid: Grid }) {
  const menu = useSignal<{ left: number; top: number } | null>(null);
  const card = () => grid.viewport.box.current?.closest(".card");

  function openMenu(event?: MouseEvent): void {
    const near = event?.target instanceof Element && event.target.closest("button");
    const { left, bottom } = (near || (grid.input.current as Element)).getBoundingClientRect();
    menu.value =
      event && !near ? { left: event.clientX, top: event.clientY } : { left, top: bottom };
  }

  const editor = useMemo(() => createEditor(grid, openMenu), [grid]);
  const typing = editor.keyboard.value !== "none";
  const touch = () => matchMedia("(pointer: coarse)").matches;

  useLayoutEffect(() => {
    if (!summoned.value) return;
    summoned.value = false;
    // After a dialog that closes has handed the focus back.
    queueMicrotask(() => {
      card()?.scrollIntoView({ block: "nearest" });
      grid.focus();
      if (touch() && grid.outline.peek()?.row_count === 0) editor.offerKeyboard();
    });
  }, [summoned.value]);
  // The keys stay in sight above a phone's keyboard.
  useLayoutEffect(() => {
    if (!typing || !touch()) return;
    card()?.scrollIntoView();
    grid.viewport.reveal(grid.selection.peek().cursor);
  }, [typing]);

  const filter = (): Form => {
    const key = grid.columns.peek()[grid.block.peek().column]?.key ?? "";
    return { kind: "filter", key };
  };
  return (
    <>
      {typing && <Keypad editor={editor} />}
      <div class="row table-tools">
        <button type="button" class="button" aria-haspopup="menu" onClick={openMenu}>
          Edit
        </button>
        <FormButton label="Filter" opens={filter} />
        <FormButton label="Derive" opens={() => ({ kind: "derive" })} />
        <FormButton label="Stack" opens={() => ({ kind: "stack" })} />
        <DownloadButton kind="table" label="Save CSV" />
      </div>
      {form.value && <OpenForm grid={grid} shown={form.value} />}
      <GridView grid={grid} editor={editor} openMenu={openMenu} />
      <Remark grid={grid} />
      {menu.value && (
        <Menu
          label="Edit"
          groups={menuOf(grid)}
          at={menu.value}
          onClose={(returning) => {
            menu.value = null;
            if (returning) grid.focus();
          }}
        />
      )}
    </>
  );
}
