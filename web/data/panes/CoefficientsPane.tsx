import { CoefficientTable } from "../../controls/CoefficientTable";
import { Disclosure } from "../../controls/Disclosure";
import { NamedStatistics } from "../../controls/NamedStatistics";
import { formatCount, formatNumber, formatP } from "../../controls/numbers";
import { ParameterTable } from "../../controls/ParameterTable";
import type { DataFit } from "../../generated/contract";
import { usePanel } from "../../state/panel";
import { Table } from "../Table";
import { Ask, useAsking } from "./asking";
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
  const [asked, ask] = useAsking();
  return (
    <Pane panel={usePanel("data_parameters", { however_long: asked })}>
      {({ statistics, ...table }) => (
        <>
          <ParameterTable {...table} />
          {!table.intervals && <Ask what="the profile intervals" onAsk={ask} />}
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
