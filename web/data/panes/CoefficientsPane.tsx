import { signal } from "@preact/signals";
import { CoefficientTable } from "../../controls/CoefficientTable";
import { Disclosure } from "../../controls/Disclosure";
import { MoreStatistics } from "../../controls/MoreStatistics";
import { formatCount, formatNumber, formatP } from "../../controls/numbers";
import { ParameterTable } from "../../controls/ParameterTable";
import type { DataFit } from "../../generated/contract";
import { usePanel } from "../../state/panel";
import { Table } from "../Table";
import { Ask, useAsking } from "./asking";
import { Pane } from "./Pane";

/** How often a finding has sent the user to the robust errors. */
export const sentForMore = signal(0);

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
          <MoreStatistics values={statistics} />
        </>
      )}
    </Pane>
  );
}

export const estimatesTitle = (fit: DataFit) => (fit.is_equation ? "Parameters" : "Coefficients");

export function Estimates({ fit }: { fit: DataFit }) {
  return fit.is_equation ? <Parameters /> : <Coefficients />;
}

function Coefficients() {
  const open = String(sentForMore.value || "");
  return (
    <Pane panel={usePanel("data_coefficients")}>
      {({ rows, level, statistics }) => (
        <>
          <CoefficientTable only="first" rows={rows} level={level} />
          <MoreStatistics values={statistics} rows={rows} open={open} />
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
