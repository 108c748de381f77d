import { type Options, Segmented, Select } from "../../controls/choices";
import { TextField } from "../../controls/TextField";
import type { DataModel, Problem } from "../../generated/contract";
import { useData } from "../state";
import { type Picker, responseColumns } from "./picks";

const MEANINGS: Options<DataModel["weighting"]> = [
  ["weights", "Relative weights"],
  ["sigma", "Known σ of y"],
];
const HINTS = {
  weights: "A row of weight 2 has half the variance of a row of weight 1.",
  sigma: "Each row's standard deviation. Errors are not rescaled, and χ² is reported.",
};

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

export function WeightSettings({ picker, problem }: { picker: Picker; problem?: Problem }) {
  const [{ weights, weighting }, change] = useData((scene) => scene.model);
  const offered = sources(picker, weighting);
  const typed = offered.every(([source]) => source !== weights);
  const set = (model: Partial<DataModel>) => change({ model });
  return (
    <>
      <Segmented
        label="Kind"
        options={MEANINGS}
        value={weighting}
        onChange={(weighting) => set({ weighting })}
      />
      <p class="hint">{HINTS[weighting]}</p>
      <Select
        label="Taken from"
        options={typed ? [...offered, [weights, "As typed below"]] : offered}
        value={weights}
        onChange={(weights) => set({ weights })}
      />
      <TextField
        label="Or as arithmetic"
        placeholder="1/sd^2"
        value={weights}
        problem={problem}
        onChange={(weights) => set({ weights })}
      />
    </>
  );
}
