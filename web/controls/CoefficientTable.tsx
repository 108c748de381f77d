import type { CoefficientRow } from "../generated/contract";
import { digitsFor, formatInterval, formatNumber, formatP, percent } from "./numbers";
import { Scroller } from "./Scroller";
import { Term, type TermName } from "./Term";

type Columns = readonly (readonly [TermName, (row: CoefficientRow) => string])[];

const FIRST: Columns = [
  ["estimate", (row) => formatNumber(row.estimate, 6)],
  ["standard_error", (row) => formatNumber(row.standard_error)],
  ["t_value", (row) => formatNumber(row.t_value, 3)],
  ["p_value", (row) => formatP(row.p_value)],
  [
    "confidence_interval",
    ({ low, high }) => formatInterval([low, high], digitsFor([low, high], 4)),
  ],
];
const FURTHER: Columns = [
  ["robust_standard_error", (row) => formatNumber(row.robust_standard_error)],
  ["vif", (row) => formatNumber(row.vif, 3)],
];

interface CoefficientTableProps {
  rows: readonly CoefficientRow[];
  level?: number;
  only?: "first" | "further";
}

export function CoefficientTable({ rows, level = 0.95, only }: CoefficientTableProps) {
  const interval = `${percent(level)}% interval`;
  const columns = [...(only === "further" ? [] : FIRST), ...(only === "first" ? [] : FURTHER)];
  return (
    <Scroller label={only === "further" ? "Robust errors and VIF" : "Coefficients"}>
      <table class="table">
        <thead>
          <tr>
            <th scope="col">Term</th>
            {columns.map(([name]) => (
              <th key={name} scope="col">
                <Term name={name} label={name === "confidence_interval" ? interval : undefined} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.name}>
              <th scope="row">
                <p class="name">{row.name}</p>
              </th>
              {columns.map(([name, cell]) => (
                <td key={name}>{cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
