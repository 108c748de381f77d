import type { ComponentChildren } from "preact";
import {
  formatCount,
  formatCriterion,
  formatNumber,
  formatP,
  formatPercent,
  formatShare,
} from "./numbers";
import { Term, type TermName } from "./Term";

const FORMATS: Partial<Record<TermName, (value: number) => string>> = {
  r_squared: formatShare,
  uncentred_r_squared: formatShare,
  adjusted_r_squared: formatShare,
  correlation: formatShare,
  log_likelihood: formatCriterion,
  aic: formatCriterion,
  bic: formatCriterion,
  n: formatCount,
  df_residual: formatCount,
  f_p_value: formatP,
  chi_squared_p_value: formatP,
  test_n: formatCount,
  test_r_squared: formatShare,
  coefficient_coverage: formatPercent,
  band_coverage: formatPercent,
};

interface StatisticProps {
  name: TermName;
  value: number | null;
  /** In place of the glossary's, as in "Test RMSE". */
  label?: string;
}

export function Statistic({ name, value, label }: StatisticProps) {
  const format = FORMATS[name] ?? formatNumber;
  return (
    <div class="statistic" data-statistic={name}>
      <dt>
        <Term name={name} label={label} />
      </dt>
      <dd>
        {value === null ? (
          <span class="hint">undefined</span>
        ) : (
          <data value={String(value)}>{format(value)}</data>
        )}
      </dd>
    </div>
  );
}

/** A row of statistics. */
export function Statistics({ small, children }: { small?: boolean; children: ComponentChildren }) {
  return <dl class={small ? "statistics small" : "statistics"}>{children}</dl>;
}
