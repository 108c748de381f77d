import type { ComponentType } from "preact";
import { Segmented } from "../../controls/choices";
import type { DataFit, DataScene } from "../../generated/contract";
import { Lead, type Panel, Unhurried } from "../../state/panel";
import { useStore } from "../../state/store";
import { useData } from "../state";
import { CoefficientsPane, estimatesTitle } from "./CoefficientsPane";
import { ComparisonPane } from "./ComparisonPane";
import { ExportPane } from "./ExportPane";
import { PredictionPane } from "./PredictionPane";
import { DiagnosticsPane, EffectsPane } from "./plotPanes";
import { ValidationPane } from "./ValidationPane";

type Detail = DataScene["detail"];

const PANES: Record<Detail, readonly [string, ComponentType<{ fit: DataFit }>]> = {
  coefficients: ["Coefficients", CoefficientsPane],
  effects: ["Effects", EffectsPane],
  diagnostics: ["Diagnostics", DiagnosticsPane],
  validation: ["Validate", ValidationPane],
  comparison: ["Compare", ComparisonPane],
  prediction: ["Predict", PredictionPane],
  export: ["Export", ExportPane],
};

/** These fit an equation many times over. */
const REFITTING: Detail[] = ["coefficients", "effects", "validation", "comparison", "export"];

/** The tabs under the plot. Only the pane on show asks for anything. */
export function Details({ fit, lead }: { fit: DataFit; lead: Panel<DataFit> }) {
  const { navigate } = useStore();
  const [chosen] = useData((scene) => scene.detail);
  const detail = fit.tabs.includes(chosen) ? chosen : "coefficients";
  const [, Content] = PANES[detail];
  const title = (tab: Detail) => (tab === "coefficients" ? estimatesTitle(fit) : PANES[tab][0]);
  // Values to predict at can be typed meanwhile. Their answers wait.
  const waiting = lead.stale === "error" && detail !== "prediction";
  return (
    <Lead value={lead}>
      <Segmented
        tabs
        label="Under the plot"
        options={fit.tabs.map((tab) => [tab, title(tab)] as const)}
        value={detail}
        onChange={(detail) => navigate({ data: { detail } })}
      />
      <fieldset class="stack pane" data-detail={detail} disabled={waiting}>
        <Unhurried value={fit.is_equation && REFITTING.includes(detail)}>
          <Content fit={fit} />
        </Unhurried>
      </fieldset>
    </Lead>
  );
}
