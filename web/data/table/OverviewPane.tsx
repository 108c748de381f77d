/** A first look: a matrix of scatterplots and correlations, and a summary of each column. */
import { useState } from "preact/hooks";
import { Disclosure } from "../../controls/Disclosure";
import { formatCount, formatNumber, formatShare } from "../../controls/numbers";
import type { ColumnSummary, MatrixColumn, Overview, TableColumn } from "../../generated/contract";
import { usePanel } from "../../state/panel";
import { Pager } from "../Pager";
import { Pane } from "../panes/Pane";
import { useData } from "../state";
import { Table } from "../Table";
import { Bars } from "./Bars";

function Dots({ x, y }: { x: MatrixColumn; y: MatrixColumn }) {
  const dots = [...x.places].map((across, row) => {
    const up = y.places[row] ?? Number.NaN;
    return Number.isNaN(across + up)
      ? ""
      : `M${Math.round(200 * across)} ${Math.round(200 - 200 * up)}h0`;
  });
  return (
    <svg viewBox="-12 -12 224 224" aria-hidden="true">
      <path d={dots.join("")} stroke-width={x.places.length > 60 ? 2.4 : 4} />
    </svg>
  );
}

/** Scatterplots under the diagonal and correlations over it. Each fits its row on its column. */
function Matrix({ matrix, pairs }: Overview) {
  const [formula, change] = useData((data) => data.model.formula);
  const cells = matrix.flatMap((y, down) =>
    matrix.map((x, across) => {
      const pair = pairs.find((each) => each.x === across && each.y === down);
      const key = `${down} ${across}`;
      if (!pair)
        return (
          <div key={key} title={`${x.header}\n${x.low} to ${x.high}`}>
            <span>{x.header}</span>
            <Bars counts={x.bars} />
          </div>
        );
      const r = formatShare(pair.r);
      const name = `Fit ${y.header} against ${x.header}: r = ${r}, ${formatCount(pair.count)} rows`;
      return (
        <button
          key={key}
          type="button"
          aria-label={name}
          title={name}
          aria-current={pair.formula === formula}
          style={{ "--strength": across > down ? Math.abs(pair.r ?? 0) : 0 }}
          onClick={() => change({ model: { formula: pair.formula } })}
        >
          {across > down ? r : <Dots x={x} y={y} />}
        </button>
      );
    }),
  );
  return (
    <div class="matrix" style={{ "--count": matrix.length }}>
      {cells}
    </div>
  );
}

function summaryRow({ header, count, missing, remark, ...numbers }: ColumnSummary) {
  const { mean, sd, least, median, greatest } = numbers;
  const values = [mean, sd, least, median, greatest].map((value) => formatNumber(value));
  return [header, formatCount(count), formatCount(missing), ...values, remark];
}

export function OverviewPane({ columns }: { columns: readonly TableColumn[] }) {
  const [page, setPage] = useState(0);
  const [chosen, setChosen] = useState<string[]>([]);
  const numeric = columns.filter(({ type }) => type !== "text");
  const keys = chosen.filter((key) => numeric.some((column) => column.key === key));
  return (
    <Pane panel={usePanel("data_overview", { page, keys })}>
      {(overview) => {
        const { matrix, drawn, row_count, most_columns, summaries, pages } = overview;
        const shown = keys.length ? keys : matrix.map(({ key }) => key);
        return (
          <>
            {matrix.length > 1 && <Matrix {...overview} />}
            <p class="hint">
              {matrix.length > 1
                ? "Choose a plot or a correlation to fit that pair."
                : "Plots of pairs need two columns of numbers."}
              {drawn < row_count && ` The plots show ${formatCount(drawn)} of the rows.`}
            </p>
            <Table
              label="Summaries"
              class="summaries"
              headings={[
                "Column",
                "Count",
                "Missing",
                "Mean",
                "SD",
                "Least",
                "Median",
                "Greatest",
                "Values",
              ]}
              rows={summaries.map(summaryRow)}
            />
            <Pager label="columns" page={page} pages={pages} onChange={setPage} />
            {numeric.length > 2 && (
              <Disclosure title="Columns in the matrix">
                <fieldset class="ticks">
                  <legend>From 2 to {most_columns}</legend>
                  {numeric.map(({ key, header }) => {
                    const ticked = shown.includes(key);
                    const next = ticked ? shown.filter((other) => other !== key) : [...shown, key];
                    return (
                      <label key={key}>
                        <input
                          type="checkbox"
                          checked={ticked}
                          disabled={ticked ? shown.length <= 2 : shown.length >= most_columns}
                          onChange={() => setChosen(next)}
                        />
                        {header}
                      </label>
                    );
                  })}
                </fieldset>
              </Disclosure>
            )}
          </>
        );
      }}
    </Pane>
  );
}
