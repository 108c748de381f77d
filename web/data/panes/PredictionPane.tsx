import { Disclosure } from "../../controls/Disclosure";
import type { DataFit } from "../../generated/contract";
import { usePanel } from "../../state/panel";
import { CalibrationChecks } from "../calibration/Checks";
import { PastedUnknowns, Unknowns } from "../calibration/Unknowns";
import { SecondFile } from "../loading/FileSummary";
import { useData } from "../state";
import { PredictedRows } from "./PredictedRows";
import { TypedAnswers } from "./typedAnswers";

export function PredictionPane({ fit }: { fit: DataFit }) {
  const [holdsOut] = useData((scene) => scene.hold_out.method !== "none");
  const [second] = useData((scene) => scene.second);
  const { value: use, scene } = usePanel("data_calibration_use");
  // Until the fit has caught up, the rows would be those of the file before.
  const predicted = scene?.data.second?.file.key === second?.file.key;
  return (
    <>
      <TypedAnswers />
      {use?.response && <PastedUnknowns response={use.response} />}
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
            {use?.response &&
              ` Without the predictor, its readings of ${use.response} are unknowns.`}
          </p>
        )}
        <SecondFile />
        {second &&
          predicted &&
          (use?.second_holds_unknowns ? (
            <Unknowns key={second.file.key} source="second" />
          ) : (
            <PredictedRows key={second.file.key} rows="second" original={fit.original} />
          ))}
      </section>
      {use?.response && (
        <Disclosure title="Check the calibration">
          <CalibrationChecks />
        </Disclosure>
      )}
    </>
  );
}
