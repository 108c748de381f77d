import { once } from "../controls/once";
import { Shown } from "../controls/Shown";
import type { DataScene, Remedy } from "../generated/contract";
import { usePanel } from "../state/panel";
import { useChange, useExcludeRow, useShowDetail } from "./state";

/** What looks wrong with the fit, each with the button that puts it right. */
export function Findings({ adviceIn }: { adviceIn: DataScene["detail"] }) {
  const change = useChange();
  const showDetail = useShowDetail();
  const excludeRow = useExcludeRow();
  const panel = usePanel("data_findings");
  const findings = panel.problem ? [] : panel.value?.findings;

  function apply({ formula, weights, row }: Remedy): void {
    if (formula !== null) change({ model: { formula } });
    else if (weights !== null) change({ model: { weights, weighting: "weights" } });
    else if (row !== null) excludeRow(row);
    else showDetail(adviceIn);
  }

  return (
    <Shown of={panel}>
      <ul class="findings" aria-label="Findings" aria-live="polite">
        {findings?.map(({ kind, message, remedy }) => (
          <li key={kind} data-finding={kind}>
            <span>{message}</span>
            <button type="button" class="button" onClick={once(() => apply(remedy))}>
              {remedy.label}
            </button>
          </li>
        ))}
      </ul>
    </Shown>
  );
}
