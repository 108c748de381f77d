import type { DataFit } from "../../generated/contract";
import { usePanel } from "../../state/panel";
import { SecondFile } from "../loading/FileSummary";
import { useData } from "../state";
import { Pane } from "./Pane";
import { PredictedRows } from "./PredictedRows";
import { Backwards, Forwards } from "./typedAnswers";

export function PredictionPane({ fit }: { fit: DataFit }) {
  const [holdsOut] = useData((scene) => scene.hold_out.method !== "none");
  const [second] = useData((scene) => scene.second);
  return (
    <>
      <Pane panel={usePanel("data_prediction")}>
        {(prediction) => (
          <div class="halves">
            <Forwards prediction={prediction} />
            {prediction.reversible && <Backwards />}
          </div>
        )}
      </Pane>
      {holdsOut && (
        <section class="stack part" aria-label="Held-out rows">
          <h3>Held-out rows</h3>
          <PredictedRows rows="held_out" original={fit.original} />
        </section>
      )}
      <section class={second ? "stack part" : "stack part screen-only"} aria-label="A second file">
        <h3>A second file</h3>
        {!second && (
          <p class="hint">
            Predict every row of a file that has the same predictors, and score the model on it if
            it has the response too.
          </p>
        )}
        <SecondFile />
        {second && <PredictedRows rows="second" original={fit.original} />}
      </section>
    </>
  );
}
