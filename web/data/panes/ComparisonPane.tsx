import { Toggle } from "../../controls/choices";
import {
  formatCount,
  formatCriterion,
  formatNumber,
  formatP,
  formatShare,
} from "../../controls/numbers";
import { once } from "../../controls/once";
import { Scroller } from "../../controls/Scroller";
import { Term } from "../../controls/Term";
import { type ComparedModel, type DataModel, LIMITS } from "../../generated/contract";
import { usePanel } from "../../state/panel";
import { useData } from "../state";
import { Ask, useAsking } from "./asking";
import { Pane, Remarks } from "./Pane";

const COLUMNS = [
  "n",
  "adjusted_r_squared",
  "aic",
  "rmse",
  "cross_validated_rmse",
  "nested_f",
] as const;

const letter = (place: number) => String.fromCharCode(65 + place);

const cautionsOf = ({ cautions }: ComparedModel, place: number) =>
  cautions.map((caution) => `Model ${letter(place)}: ${caution}`);

const barsOf = ({ uncertainties }: DataModel) =>
  uncertainties.flatMap(({ column, amount }) => (amount ? `${column} ± ${amount}` : [])).join(", ");

function same(one: DataModel, other: DataModel): boolean {
  const keys = ["formula", "weights", "weighting"] as const;
  const settings = ({ parameters }: DataModel) =>
    JSON.stringify(parameters.map((p) => [p.name, p.fixed, p.start, p.low, p.high]));
  const alike = [settings, barsOf].every((part) => part(one) === part(other));
  return alike && keys.every((key) => one[key] === other[key]);
}

function Figures({ scores, reason }: ComparedModel) {
  if (!scores) {
    return (
      <td colSpan={5} class="hint reason">
        Not compared. {reason}
      </td>
    );
  }
  const { adjusted_r_squared, aic, rmse, cross_validated_rmse, f_test, within } = scores;
  return (
    <>
      <td>{formatShare(adjusted_r_squared)}</td>
      <td>{formatCriterion(aic)}</td>
      <td>{formatNumber(rmse)}</td>
      <td>{formatNumber(cross_validated_rmse)}</td>
      <td>
        {f_test && within !== null
          ? `${formatNumber(f_test.f_statistic)} against ${letter(within)}, p ${formatP(f_test.p_value)}`
          : "–"}
      </td>
    </>
  );
}

function Row({ compared, place }: { compared: ComparedModel; place: number }) {
  const [{ model: current, pinned }, change] = useData((scene) => scene);
  const { model, n, constraints, scores } = compared;
  const remarks = [
    model.weights && `${model.weighting} ${model.weights}`,
    barsOf(model),
    constraints,
    scores?.converted_to && `on the scale of ${scores.converted_to}`,
  ].filter(Boolean);
  const others = pinned.filter((other) => !same(other, model));
  const action = (text: string, act: () => void) => (
    <button
      type="button"
      class="button quiet"
      aria-label={`${text} model ${letter(place)}`}
      onClick={once(act)}
    >
      {text}
    </button>
  );
  return (
    <tr aria-current={same(model, current)}>
      <th scope="row">
        <b>{letter(place)}</b> <code>{model.formula}</code>
        {remarks.length > 0 && <span class="hint">{remarks.join("; ")}</span>}
      </th>
      <td>{n === null ? "–" : formatCount(n)}</td>
      <Figures {...compared} />
      <td>
        {same(model, current) ? (
          <span class="hint">On show</span>
        ) : (
          action("Show", () => change({ model }))
        )}
        {others.length < pinned.length && action("Unpin", () => change({ pinned: others }))}
      </td>
    </tr>
  );
}

/** Each group of models that can be compared is a block of the table. */
function Models({ models }: { models: readonly ComparedModel[] }) {
  const groupOf = ({ scores }: ComparedModel) => scores?.group ?? -1;
  return (
    <Scroller label="Models">
      <table class="table comparison">
        <thead>
          <tr>
            <th scope="col">Model</th>
            {COLUMNS.map((name) => (
              <th key={name} scope="col">
                <Term name={name} />
              </th>
            ))}
            <th scope="col">
              <span class="spoken">Actions</span>
            </th>
          </tr>
        </thead>
        {[...new Set(models.map(groupOf))].map((group) => (
          <tbody key={group}>
            {models.map(
              (compared, place) =>
                groupOf(compared) === group && (
                  <Row key={place} compared={compared} place={place} />
                ),
            )}
          </tbody>
        ))}
      </table>
    </Scroller>
  );
}

export function ComparisonPane() {
  const [{ model, pinned, shared_rows }, change] = useData((scene) => scene);
  const [asked, ask] = useAsking();
  const known = pinned.some((other) => same(other, model));
  const full = pinned.length === LIMITS.pinned?.high;
  return (
    <>
      <div class="row">
        <button
          type="button"
          class="button primary"
          aria-disabled={known || full}
          onClick={() => known || full || change({ pinned: [...pinned, model] })}
        >
          Pin this model
        </button>
        <span class="hint">
          {full
            ? "Unpin a model to make room."
            : "Pin it, then change it, to see the two together."}
        </span>
      </div>
      <Pane panel={usePanel("data_comparison", { however_long: asked })}>
        {(comparison) => (
          <>
            <Models models={comparison.models} />
            {comparison.waiting && <Ask what="the cross-validation" onAsk={ask} />}
            {comparison.shared_rows !== null && (
              <div class="row">
                <Toggle
                  label={`Compare on the ${formatCount(comparison.shared_rows)} rows that all can use`}
                  checked={shared_rows}
                  onChange={(shared_rows) => change({ shared_rows })}
                />
              </div>
            )}
            <Remarks notes={[...comparison.notes, ...comparison.models.flatMap(cautionsOf)]} />
          </>
        )}
      </Pane>
    </>
  );
}
