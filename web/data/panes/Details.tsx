import type { ComponentType } from "preact";
import { Segmented } from "../../controls/choices";
import type { DataFit, DataScene, Problem } from "../../generated/contract";
import { useStore } from "../../state/store";
import { useData } from "../state";
import { CoefficientsPane } from "./CoefficientsPane";
import { ComparisonPane } from "./ComparisonPane";
import { ExportPane } from "./ExportPane";
import { FitProblem } from "./Pane";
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
const TABS = (Object.keys(PANES) as Detail[]).map((key) => [key, PANES[key][0]] as const);

/** The tabs under the plot. Only the pane on show asks for anything. */
export function Details({ fit, problem }: { fit: DataFit; problem?: Problem }) {
  const { navigate } = useStore();
  const [detail] = useData((scene) => scene.detail);
  const [, Content] = PANES[detail];
  return (
    <FitProblem value={problem}>
      <Segmented
        tabs
        label="Under the plot"
        options={TABS}
        value={detail}
        onChange={(detail) => navigate({ data: { detail } })}
      />
      <div class="stack pane" data-detail={detail}>
        <Content fit={fit} />
      </div>
    </FitProblem>
  );
}
