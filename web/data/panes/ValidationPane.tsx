import { NumberField } from "../../controls/NumberField";
import { formatCount, formatNumber, formatShare } from "../../controls/numbers";
import { Term } from "../../controls/Term";
import { LIMITS } from "../../generated/contract";
import { Plot } from "../../plot/Plot";
import { usePanel } from "../../state/panel";
import { useChange, useData } from "../state";
import { Table } from "../Table";
import { Ask, useAsking } from "./asking";
import { Pane, Remarks } from "./Pane";

function CrossValidation() {
  const [asked, ask] = useAsking();
  const [{ count, seed }, change] = useData((scene) => scene.folds);
  return (
    <div class="stack">
      <h3>Cross-validation</h3>
      <p class="hint">Rows are left out in turn and predicted from the rest.</p>
      <Pane panel={usePanel("data_validation", { however_long: asked })}>
        {({ scores, notes }) =>
          !scores.length ? (
            <Ask what="the scores" onAsk={ask} />
          ) : (
            <>
              <Table
                label="Cross-validation"
                headings={[
                  "Scored on",
                  ...(["n", "rmse", "mae", "r_squared"] as const).map((name) => (
                    <Term key={name} name={name} />
                  )),
                ]}
                rows={scores.map(({ label, n, rmse, mae, r_squared }) => [
                  label,
                  formatCount(n),
                  formatNumber(rmse),
                  formatNumber(mae),
                  formatShare(r_squared),
                ])}
              />
              <Remarks notes={notes} />
            </>
          )
        }
      </Pane>
      <div class="row settings">
        <NumberField
          label="Folds"
          whole
          limit={LIMITS.folds}
          value={count}
          onChange={(count) => change({ folds: { count } })}
        />
        <NumberField
          label="Seed of the folds"
          whole
          limit={LIMITS.seed}
          value={seed}
          onChange={(seed) => change({ folds: { seed } })}
        />
      </div>
    </div>
  );
}

function Sweep() {
  const change = useChange();
  return (
    <Pane panel={usePanel("data_sweep")}>
      {({ figure, best, best_degree }) =>
        figure && (
          <div class="stack">
            <Plot figure={figure} shape="small" heading />
            <p class="row hint">
              No degree does clearly better than {best_degree}.
              {best !== null && (
                <button
                  type="button"
                  class="button"
                  onClick={() => change({ model: { formula: best } })}
                >
                  Use degree {best_degree}
                </button>
              )}
            </p>
          </div>
        )
      }
    </Pane>
  );
}

export function ValidationPane() {
  return (
    <div class="halves">
      <CrossValidation />
      <Sweep />
    </div>
  );
}
