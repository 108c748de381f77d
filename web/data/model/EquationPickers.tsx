/** The menu of curves, and the columns that an equation uses. Each choice rewrites its text. */
import { useId } from "preact/hooks";
import { Select } from "../../controls/choices";
import { ProblemMessage } from "../../controls/ProblemMessage";
import { type EquationOutline, NAMED_CURVES } from "../../generated/contract";
import type { Picker } from "./picks";

const LINEAR = "Linear model";
const OWN = "Your own equation";

export function ModelMenu({ table, picks, change, rewrite, refusal }: Picker) {
  const id = useId();
  const current = table.is_equation ? (table.equation?.curve ?? OWN) : LINEAR;
  const choose = (title: string) =>
    title === LINEAR ? change({}) : rewrite({ kind: "curve", title, picks });
  return (
    <div class="field model-menu">
      <label for={id}>Model</label>
      <select id={id} value={current} onChange={(event) => choose(event.currentTarget.value)}>
        <option>{LINEAR}</option>
        {current === OWN && <option>{OWN}</option>}
        <optgroup label="Equations">
          {NAMED_CURVES.map(({ title }) => (
            <option key={title}>{title}</option>
          ))}
        </optgroup>
      </select>
      <ProblemMessage problem={refusal} />
    </div>
  );
}

export function EquationColumns({ picker, outline }: { picker: Picker; outline: EquationOutline }) {
  const { table, rewrite } = picker;
  const roles = [
    ["Response", outline.responses],
    ["Predictor", outline.predictors],
    ["Groups", outline.groups],
  ] as const;
  return (
    <fieldset class="stack equation-columns" disabled={!table.equation}>
      {roles.flatMap(([role, used]) =>
        used.map((old, place) => (
          <Select
            key={`${role} ${place}`}
            label={used.length > 1 ? `${role} ${place + 1}` : role}
            value={old}
            options={table.columns
              .filter(({ name, type }) => role === "Groups" || type !== "text" || name === old)
              .map(({ name }) => [name, name] as const)}
            onChange={(column) => rewrite({ kind: "column", old, column })}
          />
        )),
      )}
    </fieldset>
  );
}
