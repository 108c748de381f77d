import type { Remedy } from "../generated/contract";
import { usePanel } from "../state/panel";
import { useChange, useShowDetail, useToggleRow } from "./state";

/** What looks wrong with the fit, each with the button that puts it right. */
export function Findings() {
  const change = useChange();
  const showDetail = useShowDetail();
  const toggleRow = useToggleRow();
  const { value, problem } = usePanel("data_findings");

  function apply({ formula, weights, row }: Remedy): void {
    if (formula !== null) change({ model: { formula } });
    else if (weights !== null) change({ model: { weights, weighting: "weights" } });
    else if (row !== null) toggleRow(row);
    else showDetail("coefficients");
  }

  return (
    <ul class="findings" aria-label="Findings" aria-live="polite">
      {value?.findings.map(({ kind, message, remedy }) => (
        <li key={kind} data-finding={kind}>
          <span>{message}</span>
          <button
            type="button"
            class="button"
            disabled={Boolean(problem)}
            onClick={() => apply(remedy)}
          >
            {remedy.label}
          </button>
        </li>
      ))}
    </ul>
  );
}
