import { type Options, Segmented } from "../controls/choices";
import { Notes } from "../controls/Notes";
import { ProblemMessage } from "../controls/ProblemMessage";
import type { ExploreFit, ExploreScene } from "../generated/contract";
import { Plot } from "../plot/Plot";
import { Workspace } from "../shell/Workspace";
import { useStore } from "../state/store";
import { ExploreControls } from "./ExploreControls";
import { FitHeadline } from "./FitHeadline";
import { FitPlot } from "./FitPlot";
import { useExplore, useFramed } from "./state";
import { CoefficientsPane, NoisePane, OverfittingPane, ResamplingPane } from "./studies";

const PLANE_DETAILS: Options<ExploreScene["detail"]> = [
  ["residuals", "Residuals"],
  ["coefficients", "Coefficients"],
  ["noise", "R² and noise"],
];
const CURVE_DETAILS: Options<ExploreScene["detail"]> = [
  ...PLANE_DETAILS,
  ["overfitting", "Overfitting"],
  ["resampling", "Resample"],
];

const optionsOf = ({ source }: ExploreScene) =>
  source.two_predictors ? PLANE_DETAILS : CURVE_DETAILS;

function detailOf(scene: ExploreScene): ExploreScene["detail"] {
  return optionsOf(scene).some(([option]) => option === scene.detail) ? scene.detail : "residuals";
}

/** Whether the plot and its pane are too tall to share a low screen. */
function isStudying(scene: ExploreScene): boolean {
  const detail = detailOf(scene);
  return detail === "coefficients" ? scene.source.two_predictors : detail !== "residuals";
}

function Details({ fit }: { fit?: ExploreFit }) {
  const { navigate } = useStore();
  const [options] = useExplore(optionsOf);
  const [detail] = useExplore(detailOf);
  return (
    <>
      <Segmented
        tabs
        label="Under the plot"
        options={options}
        value={detail}
        onChange={(detail) => navigate({ explore: { detail } })}
      />
      <div class="stack pane">
        {detail === "residuals" && fit?.residuals && <Plot figure={fit.residuals} shape="strip" />}
        {detail === "residuals" && fit && !fit.residuals && (
          <p class="hint">Residuals appear once there are points and a fit.</p>
        )}
        {detail === "coefficients" && <CoefficientsPane />}
        {detail === "noise" && <NoisePane />}
        {detail === "overfitting" && <OverfittingPane />}
        {detail === "resampling" && <ResamplingPane />}
      </div>
    </>
  );
}

export function ExploreView() {
  const panel = useFramed("explore_fit");
  const { value: fit, problem } = panel;
  const [studying] = useExplore(isStudying);
  return (
    <div class={studying ? "explore studying" : "explore"}>
      <Workspace controls={<ExploreControls {...panel} />} details={<Details fit={fit} />}>
        {problem?.field !== "curve" && <ProblemMessage problem={problem} />}
        {fit && (
          <>
            <FitHeadline fit={fit} />
            <FitPlot fit={fit} />
            <Notes notes={fit.notes} />
          </>
        )}
      </Workspace>
    </div>
  );
}
