/** The panes of small plots. A point in any of them lights its row in all, and can be excluded. */
import { useState } from "preact/hooks";
import { formatNumber } from "../../controls/numbers";
import { once } from "../../controls/once";
import { Term } from "../../controls/Term";
import type { Figure, Figure3D, InfluentialRow } from "../../generated/contract";
import { EditablePlot } from "../../plot/editing/EditablePlot";
import { usePanel } from "../../state/panel";
import { LackOfFit } from "../calibration/LackOfFit";
import { Pager } from "../Pager";
import { useExcludeRow, useToggleRow } from "../state";
import { Table } from "../Table";
import { Pane } from "./Pane";

function SmallPlots({ figures }: { figures: readonly (Figure | Figure3D)[] }) {
  const toggleRow = useToggleRow();
  return (
    <div class="small-plots">
      {figures.map((figure) => (
        <EditablePlot key={figure.key} figure={figure} shape="small" onPick={toggleRow} />
      ))}
    </div>
  );
}

export function EffectsPane() {
  const [page, setPage] = useState(0);
  return (
    <Pane panel={usePanel("data_effects", { page })}>
      {({ effects, coefficients, pages }) => (
        <>
          {effects.length > 1 && (
            <p class="hint">
              Each plot varies one predictor, and holds the others at their means or commonest
              levels.
            </p>
          )}
          <SmallPlots figures={effects} />
          <Pager label="predictors" page={page} pages={pages} onChange={setPage} />
          {coefficients.map((figure) => (
            <EditablePlot key={figure.key} figure={figure} shape="small" />
          ))}
        </>
      )}
    </Pane>
  );
}

function InfluentialRows({ rows }: { rows: readonly InfluentialRow[] }) {
  const excludeRow = useExcludeRow();
  return (
    <>
      <h3>The most influential rows</h3>
      <Table
        label="The most influential rows"
        linked={rows.map(({ row }) => row)}
        headings={[
          "Row",
          "Fitted",
          "Residual",
          <Term key="studentised" name="studentised_residual" />,
          <Term key="leverage" name="leverage" />,
          <Term key="cook" name="cooks_distance" />,
          <span key="action" class="spoken">
            Action
          </span>,
        ]}
        rows={rows.map((each) => [
          each.row,
          formatNumber(each.fitted, 6),
          formatNumber(each.residual),
          formatNumber(each.studentised_residual, 3),
          formatNumber(each.leverage, 3),
          formatNumber(each.cooks_distance, 3),
          <button
            key="exclude"
            type="button"
            class="button quiet"
            aria-label={`Exclude row ${each.row}`}
            onClick={once(() => excludeRow(each.row))}
          >
            Exclude
          </button>,
        ])}
      />
    </>
  );
}

export function DiagnosticsPane() {
  const [page, setPage] = useState(0);
  return (
    <Pane panel={usePanel("data_diagnostics", { page })}>
      {({ figures, against, pages, rows }) => (
        <>
          <SmallPlots figures={[...figures, ...against]} />
          <Pager label="predictors" page={page} pages={pages} onChange={setPage} />
          <LackOfFit />
          {rows.length > 0 && <InfluentialRows rows={rows} />}
        </>
      )}
    </Pane>
  );
}
