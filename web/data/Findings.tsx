import type { Remedy } from "../generated/contract";
import { usePanel } from "../state/panel";
import { useStore } from "../state/store";
import { useToggleRow } from "./state";

/** What looks wrong with the fit, each with the button that puts it right. */
export function Findings() {
  const { patch, navigate } = useStore();
  const toggleRow = useToggleRow();
  const { value, problem } = usePanel("data_findings");

  function apply({ formula, weights, row }: Remedy): void {
    if (formula !== null) patch({ data: { model: { formula } } });
    else if (weights !== null) patch({ data: { model: { weights, weighting: "weights" } } });
    else if (row !== null) toggleRow(row);
    else {
      navigate({ data: { detail: "coefficients" } });
      document.querySelector(".details")?.scrollIntoView();
    }
  }

  return (
    <ul class="findings" aria-label="Findings" aria-live="polite">
      {!problem &&
        value?.findings.map(({ kind, message, remedy }) => (
          <li key={kind} data-finding={kind}>
            <span>{message}</span>
            <button type="button" class="button" onClick={() => apply(remedy)}>
              {remedy.label}
            </button>
          </li>
        ))}
    </ul>
  );
}
