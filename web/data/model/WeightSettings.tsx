import { type Options, Select } from "../../controls/choices";
import { TextField } from "../../controls/TextField";
import type { DataModel, Problem } from "../../generated/contract";
import { useData } from "../state";
import { type Picker, responseColumns } from "./picks";
import { NO_WEIGHTS, withUncertainty } from "./UncertaintySettings";

/** Every numeric column, and the reciprocals that calibrations are commonly weighted by. */
function sources({ table, picks }: Picker, weighting: DataModel["weighting"]): Options<string> {
  const numeric = table.columns.filter(({ type }) => type === "number");
  const used = [...responseColumns(picks), ...picks.predictors.map(({ column }) => column)];
  const reciprocals = numeric
    .filter(({ name }) => weighting === "weights" && used.includes(name))
    .flatMap(({ name, written }) => [
      [`1/${written}`, `1/${name}`] as const,
      [`1/${written}^2`, `1/${name}²`] as const,
    ]);
  return [["", "None"], ...numeric.map((c) => [c.written, c.name] as const), ...reciprocals];
}

/** A known σ, or a column of error bars that was picked as weights, made the ± of a column. */
function Conversions({ table: { uncertain } }: Picker) {
  const [model, change] = useData((scene) => scene.model);
  const { weights, weighting } = model;
  const owners = uncertain.filter(({ in_response, suggested }) =>
    weighting === "sigma" ? in_response && weights : suggested === weights,
  );
  const convert = (column: string) =>
    change({ model: { ...NO_WEIGHTS, uncertainties: withUncertainty(model, column, weights) } });
  return (
    <>
      {owners.map(({ name }) => (
        <button key={name} type="button" class="button" onClick={() => convert(name)}>
          Use {weights} as the ± of {name}
        </button>
      ))}
    </>
  );
}

/** Only older scenes have a known σ. It is that of the whole response, and keeps that meaning. */
export function WeightSettings({ picker, problem }: { picker: Picker; problem?: Problem }) {
  const [{ formula, weights, weighting }, change] = useData((scene) => scene.model);
  const known = weighting === "sigma";
  const offered = sources(picker, weighting);
  const typed = offered.every(([source]) => source !== weights);
  const set = (model: Partial<DataModel>) => change({ model });
  return (
    <>
      <p class="hint">
        {known
          ? `This is the standard deviation of ${formula.split(/[~=]/)[0]?.trim()} just as it stands, and is not carried through the formula.`
          : "A row of weight 2 has half the variance of a row of weight 1. Error bars belong under Uncertainties."}
      </p>
      <Select
        label={known ? "Known σ, taken from" : "Taken from"}
        options={typed ? [...offered, [weights, "As typed below"]] : offered}
        value={weights}
        onChange={(weights) => set(weights ? { weights } : NO_WEIGHTS)}
      />
      <TextField
        label="Or as arithmetic"
        placeholder={known ? "" : "1/sd^2"}
        value={weights}
        problem={problem}
        onChange={(weights) => set({ weights })}
      />
      <Conversions {...picker} />
      {known && (
        <button type="button" class="button" onClick={() => set(NO_WEIGHTS)}>
          Use relative weights instead
        </button>
      )}
    </>
  );
}
