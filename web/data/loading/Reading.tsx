/** How a file was read, and every way to read it otherwise. */
import { useState } from "preact/hooks";
import { Select } from "../../controls/choices";
import { Dialog } from "../../controls/Dialog";
import { Disclosure } from "../../controls/Disclosure";
import { ProblemMessage } from "../../controls/ProblemMessage";
import type { Candidate, ReadOptions } from "../../generated/contract";
import { usePanel } from "../../state/panel";
import { useStore } from "../../state/store";
import { Pager } from "../Pager";
import { useData } from "../state";
import { Table } from "../Table";
import { Choices, Guess, type Reread } from "./choices";
import { counted } from "./FileSummary";
import { ImportProgress } from "./ImportStatus";
import { abandon, attempt, dialog, type Slot, setback } from "./importing";
import { nameOf } from "./names";
import { PreviewTable } from "./PreviewTable";
import { ReadSettings, withoutOverrides } from "./ReadSettings";

interface ReportProps {
  candidate: Candidate;
  reread: Reread;
  /** It stands in the table, whose other tabs have the rows and the columns' settings. */
  inTable: boolean;
}

function Report({ candidate, reread, inTable }: ReportProps) {
  const [column_page, setColumnPage] = useState(0);
  const [left_out_page, setLeftOutPage] = useState(0);
  const panel = usePanel("data_preview", { ...candidate, column_page, left_out_page });
  const preview = panel.problem ? undefined : panel.value;
  const { options } = candidate.source;
  const change: Reread = (some) => reread({ ...options, ...some });
  return (
    <>
      {preview && (
        <>
          {preview.sheets.length > 1 && !inTable && (
            <Select
              label="Sheet"
              options={preview.sheets.map((sheet) => [sheet, sheet] as const)}
              value={preview.sheet ?? ""}
              onChange={(sheet) => reread({ ...withoutOverrides(options), sheet })}
            />
          )}
          {!inTable && (
            <>
              <h3>{counted(preview.row_count, "row")}</h3>
              <PreviewTable columns={preview.columns} options={options} onChange={change} />
            </>
          )}
          <Pager
            label="columns"
            page={column_page}
            pages={preview.column_pages}
            onChange={setColumnPage}
          />
          {preview.guesses.length > 0 && <h3>What was guessed</h3>}
          <ul class="guesses" aria-label="Guesses">
            {preview.guesses.map((guess) => (
              <Guess key={guess.message} guess={guess} reread={reread} />
            ))}
          </ul>
        </>
      )}
      <div>
        {preview && preview.left_out_count > 0 && (
          <Disclosure title={`Left out: ${counted(preview.left_out_count, "item")}`} open>
            <Table
              label="Left out"
              class="left-out"
              headings={["Line", "Row", "Column", "Text", "Reason"]}
              rows={preview.left_out.map(({ line, row, column, text, reason }) => [
                line,
                row ?? "–",
                column ?? "all",
                text,
                reason,
              ])}
            />
            <Pager
              label="items left out"
              page={left_out_page}
              pages={preview.left_out_pages}
              onChange={setLeftOutPage}
            />
          </Disclosure>
        )}
        <Disclosure title="All settings" open={Boolean(setback.value?.message)}>
          <ReadSettings options={options} onChange={change} />
          <div class="row">
            <button type="button" class="button" onClick={() => reread(withoutOverrides(options))}>
              Guess everything again
            </button>
          </div>
        </Disclosure>
      </div>
    </>
  );
}

/** How a source is read or, after a setback, how it could not be. */
export function Reading({
  slot,
  source: loaded,
  inTable = false,
}: Candidate & { inTable?: boolean }) {
  const store = useStore();
  const own = setback.value?.slot === slot && setback.value.source?.file.key === loaded.file.key;
  const { question, message, source = loaded } = (own && setback.value) || {};
  const reread: Reread = (options) =>
    attempt(store, { slot, source: { ...source, options: options as ReadOptions } });
  return (
    <>
      <ProblemMessage problem={message ? { message } : undefined} />
      {question ? (
        <>
          <p role="alert">{question.question}</p>
          <Choices choices={question.choices} reread={reread} />
        </>
      ) : (
        <Report candidate={{ slot, source }} reread={reread} inTable={inTable} />
      )}
      <ImportProgress />
    </>
  );
}

export function ReadingDialog({ slot }: { slot: Slot }) {
  const [scene] = useData((data) => data);
  const { question, source = scene[slot] } = setback.value ?? {};
  if (!source) return null;

  function close(): void {
    dialog.value = null;
    abandon();
  }

  return (
    <Dialog title={nameOf(source)} wide={!question} onClose={close}>
      <Reading slot={slot} source={source} />
    </Dialog>
  );
}
