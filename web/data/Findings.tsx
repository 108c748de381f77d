/** What the user should know of a fit: the first of it in one line, and a count for the rest. */
import { useState } from "preact/hooks";
import { Icon } from "../controls/Icon";
import { once } from "../controls/once";
import { Shown } from "../controls/Shown";
import type { DataFit, Remedy } from "../generated/contract";
import { type Panel, usePanel } from "../state/panel";
import { FileNotes } from "./loading/choices";
import { sentForMore } from "./panes/CoefficientsPane";
import { useChange, useExcludeRow, useShowDetail } from "./state";

export function Findings({ fit, lead }: { fit: DataFit; lead: Panel<DataFit> }) {
  const change = useChange();
  const showDetail = useShowDetail();
  const excludeRow = useExcludeRow();
  const [open, setOpen] = useState(false);
  const panel = usePanel("data_findings");
  const findings = (!panel.problem && panel.value?.findings) || [];
  const count = findings.length + fit.remarks.length + fit.notes.length;

  function apply({ formula, weights, row }: Remedy): void {
    if (formula !== null) change({ model: { formula } });
    else if (weights !== null) change({ model: { weights, weighting: "weights" } });
    else if (row !== null) excludeRow(row);
    else {
      if (!fit.is_equation) sentForMore.value += 1;
      showDetail(fit.is_equation ? "diagnostics" : "coefficients");
    }
  }

  const found = (
    <Shown key="findings" of={panel}>
      <ul class="findings" aria-label="Findings" aria-live="polite">
        {findings.map(({ kind, message, remedy }) => (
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
  const noted = (
    <Shown key="notes" of={lead}>
      <FileNotes slot="source" remarks={fit.remarks} notes={fit.notes} />
    </Shown>
  );
  return (
    <div class="remarks" data-folded={count > 1 && !open} data-count={count}>
      {/* A file that may have been misread matters more than any fault of the fit. */}
      <div>{fit.remarks.length ? [noted, found] : [found, noted]}</div>
      {count > 1 && (
        <button
          type="button"
          class="button quiet"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          {count} notes
          <Icon name="chevron" />
        </button>
      )}
    </div>
  );
}
