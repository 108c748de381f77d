import { Select } from "../../controls/choices";
import { formatCount } from "../../controls/numbers";
import type { DataColumns, DataSource } from "../../generated/contract";
import { FileButton } from "../../share/FileButton";
import { StoredFile } from "../../shelf/StoredFile";
import { useStore } from "../../state/store";
import { useData } from "../state";
import { openTable } from "../table/opening";
import { ImportProblem, ImportProgress } from "./ImportStatus";
import { abandon, dialog } from "./importing";
import { exampleOf, nameOf } from "./names";
import { openFile } from "./receiving";
import { chooseSheet } from "./sheets";

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function DialogButton({ opens, label }: { opens: typeof dialog.value; label: string }) {
  function open(): void {
    abandon();
    dialog.value = opens;
  }
  return (
    <button type="button" class="button" aria-haspopup="dialog" onClick={open}>
      {label}
    </button>
  );
}

function Origin({ source: { file } }: { source: DataSource }) {
  if (file.kind === "file") return <StoredFile file={file} />;
  const example = exampleOf(file.key);
  return example ? <p class="hint">{`${example.credit}. ${example.licence}.`}</p> : null;
}

/** The file that is fitted. */
export function FileSummary({ source, table }: { source: DataSource; table?: DataColumns }) {
  const store = useStore();
  const [open] = useData((data) => data.table !== "closed");
  return (
    <div class="file-summary">
      <h2>{nameOf(source)}</h2>
      {table && (
        <p class="hint">
          {counted(table.row_count, "row")}, {counted(table.columns.length, "column")}
        </p>
      )}
      <Origin source={source} />
      {table && table.sheets.length > 1 && (
        <Select
          label="Sheet"
          options={table.sheets.map((sheet) => [sheet, sheet] as const)}
          value={table.sheet ?? ""}
          onChange={(sheet) => chooseSheet(store, table.sheet, sheet)}
        />
      )}
      <div class="row even">
        <button
          type="button"
          class="button table-button"
          aria-expanded={open}
          onClick={() => (open ? store.navigate({ data: { table: "closed" } }) : openTable(store))}
        >
          Table
        </button>
        <DialogButton opens="open" label="Other data" />
      </div>
      {dialog.value !== "open" && (
        <>
          <ImportProgress />
          <ImportProblem slot="source" />
        </>
      )}
    </div>
  );
}

/** The file that is predicted for, or the button that loads one. */
export function SecondFile() {
  const store = useStore();
  const [second, change] = useData((scene) => scene.second);
  return (
    <div class="second-file">
      <div class="row">
        {second && <strong>{nameOf(second)}</strong>}
        <FileButton
          label={second ? "Replace" : "Load a second file"}
          onFile={(file) => openFile(store, file, "second")}
        />
        {second && (
          <>
            <DialogButton opens="second" label="Preview this file" />
            <button type="button" class="button quiet" onClick={() => change({ second: null })}>
              Remove
            </button>
          </>
        )}
      </div>
      {second && <Origin source={second} />}
      <ImportProblem slot="second" />
    </div>
  );
}
