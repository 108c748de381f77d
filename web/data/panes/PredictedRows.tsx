import { useState } from "preact/hooks";
import { NamedStatistics } from "../../controls/NamedStatistics";
import { digitsFor, formatInterval, formatNumber } from "../../controls/numbers";
import type { PredictedRow, PredictionsRequest } from "../../generated/contract";
import { usePanel } from "../../state/panel";
import { FileNotes } from "../loading/choices";
import { Pager } from "../Pager";
import { ScaleToggle } from "../Stage";
import { Table } from "../Table";
import { DownloadButton } from "./DownloadButton";
import { Pane, Waiting } from "./Pane";
import { levelOf } from "./typedAnswers";

function cellsOf({ row, cells, observed, predicted }: PredictedRow, scored: boolean) {
  const { value, confidence, prediction, extrapolated } = predicted;
  const digits = digitsFor(confidence, 5);
  return [
    extrapolated ? `${row} (extrapolated)` : row,
    ...cells.map((cell) => cell || "–"),
    ...(scored ? [formatNumber(observed, digits)] : []),
    formatNumber(value, digits),
    formatInterval(confidence, digits),
    formatInterval(prediction, digits),
  ];
}

interface PredictedRowsProps {
  rows: PredictionsRequest["rows"];
  original: string | null;
}

/** The held-out rows or those of the second file, a page at a time, under their score. */
export function PredictedRows({ rows: kind, original }: PredictedRowsProps) {
  const [page, setPage] = useState(0);
  const panel = usePanel("data_predictions", { rows: kind, page });
  const level = levelOf(panel);
  if (panel.stale === "error" && !panel.problem) return <Waiting />;
  return (
    <Pane panel={panel}>
      {({ scale, columns, rows, pages, score, notes, remarks }) => {
        const scored = Object.keys(score).length > 0;
        return (
          <>
            <div class="headline">
              {scored && <NamedStatistics small values={score} />}
              {original && <ScaleToggle original={original} />}
              <DownloadButton kind={kind} label="Download predictions" />
            </div>
            <Table
              label={kind === "second" ? "Predictions for the file" : "Held-out predictions"}
              linked={kind === "held_out" ? rows.map(({ row }) => row) : undefined}
              headings={[
                "Row",
                ...columns,
                ...(scored ? [`Actual ${scale}`] : []),
                `Predicted ${scale}`,
                `${level}% for the mean`,
                `${level}% for one new row`,
              ]}
              rows={rows.map((row) => cellsOf(row, scored))}
            />
            <Pager label="rows" page={page} pages={pages} onChange={setPage} />
            <FileNotes slot={kind === "second" ? kind : "source"} remarks={remarks} notes={notes} />
          </>
        );
      }}
    </Pane>
  );
}
