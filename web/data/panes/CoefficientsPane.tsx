import { useContext, useState } from "preact/hooks";
import { CoefficientTable } from "../../controls/CoefficientTable";
import { Disclosure } from "../../controls/Disclosure";
import { NamedStatistics } from "../../controls/NamedStatistics";
import { formatCount, formatNumber, formatP } from "../../controls/numbers";
import { ParameterTable } from "../../controls/ParameterTable";
import type { DataFit, Scene } from "../../generated/contract";
import { Lead, usePanel } from "../../state/panel";
import { Table } from "../Table";
import { Pane } from "./Pane";

function Anova() {
  return (
    <Pane panel={usePanel("data_anova")}>
      {({ rows }) => (
        <>
          <Table
            label="Analysis of variance"
            headings={["Term", "df", "Sum of squares", "Mean square", "F", "p"]}
            rows={rows.map((row) => [
              row.term,
              formatCount(row.df),
              formatNumber(row.sum_of_squares, 6),
              formatNumber(row.mean_square, 6),
              formatNumber(row.f_statistic),
              formatP(row.p_value),
            ])}
          />
          <p class="hint">Each term is tested after those above it, so the order matters.</p>
        </>
      )}
    </Pane>
  );
}

function Parameters() {
  const { scene } = useContext(Lead) ?? {};
  const [askedOf, setAskedOf] = useState<Scene>();
  return (
    <Pane panel={usePanel("data_parameters", { however_long: askedOf === scene })}>
      {({ statistics, ...table }) => (
        <>
          <ParameterTable {...table} />
          {!table.intervals && (
            <p class="row hint">
              Profile intervals take a while for a fit of this size.
              <button type="button" class="button" onClick={() => setAskedOf(scene)}>
                Compute them
              </button>
            </p>
          )}
          <NamedStatistics small values={statistics} />
        </>
      )}
    </Pane>
  );
}

export const estimatesTitle = (fit: DataFit) =>
  fit.parameters.length ? "Parameters" : "Coefficients";

export function Estimates({ fit }: { fit: DataFit }) {
  return fit.parameters.length ? <Parameters /> : <Coefficients />;
}

function Coefficients() {
  return (
    <Pane panel={usePanel("data_coefficients")}>
      {({ rows, level, statistics }) => (
        <>
          <CoefficientTable rows={rows} level={level} />
          <NamedStatistics small values={statistics} />
        </>
      )}
    </Pane>
  );
}

export function CoefficientsPane({ fit }: { fit: DataFit }) {
  return (
    <>
      <Estimates fit={fit} />
      {fit.has_anova && (
        <Disclosure title="Analysis of variance">
          <Anova />
        </Disclosure>
      )}
    </>
  );
}
