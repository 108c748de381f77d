/** Parameters that are fixed, bounded, started by hand, or given a value for each level. */
import { useState } from "preact/hooks";
import { Disclosure } from "../../controls/Disclosure";
import { NumberField } from "../../controls/NumberField";
import { ProblemMessage } from "../../controls/ProblemMessage";
import type {
  EquationOutline,
  NamedParameter,
  ParameterSetting,
  Problem,
  Settable,
} from "../../generated/contract";
import { useStore } from "../../state/store";
import { useData } from "../state";
import type { Picker } from "./picks";

const BOXES = [
  ["fixed", "Fix at"],
  ["low", "Min"],
  ["high", "Max"],
  ["start", "Start"],
] as const;
const UNSET = { fixed: null, start: null, low: null, high: null };

const useSettings = () => useData((scene) => scene.model.parameters)[0];
const isSet = (settings: readonly ParameterSetting[], { name }: Settable) =>
  settings.some((setting) => setting.name === name);

/** A level that has no value of its own takes that of its `whole` parameter. */
function Boxes({ name, problem, whole }: Settable & { whole?: string }) {
  const { scene, patch } = useStore();
  const settings = useSettings();
  const [own, inherited] = [name, whole].map((n) => settings.find((each) => each.name === n));

  function set(some: Partial<ParameterSetting>): void {
    const all = scene.peek().data.model.parameters;
    const next = { name, ...UNSET, ...all.find((each) => each.name === name), ...some };
    const others = all.filter((each) => each.name !== name);
    const parameters = BOXES.some(([key]) => next[key] !== null) ? [...others, next] : others;
    patch({ data: { model: { parameters } } });
  }

  return (
    <>
      <div class="setting-boxes" data-fixed={(own?.fixed ?? inherited?.fixed ?? null) !== null}>
        {BOXES.map(([key, label]) => (
          <NumberField
            key={key}
            label={label}
            subject={name}
            value={own?.[key] ?? null}
            placeholder={String(inherited?.[key] ?? "")}
            onChange={(value) => set({ [key]: value })}
            onClear={() => set({ [key]: null })}
          />
        ))}
      </div>
      <ProblemMessage problem={problem ? { message: problem } : undefined} />
    </>
  );
}

interface ParameterProps {
  parameter: NamedParameter;
  /** The columns that it could have a value for each level of. */
  groups: readonly string[];
  picker: Picker;
}

function Parameter({ parameter, groups, picker }: ParameterProps) {
  const { name, by, levels } = parameter;
  const settings = useSettings();
  const [opened, setOpened] = useState(false);
  const listed = opened || levels.some((level) => isSet(settings, level));
  return (
    // Levels that are listed for their settings must stay when the last of those is emptied.
    <li onFocusIn={() => setOpened(listed)}>
      <div class="row">
        <b>{name}</b>
        {groups.length > 0 && (
          <select
            aria-label={`Levels of ${name}`}
            disabled={!picker.table.equation}
            value={by ?? ""}
            onChange={({ currentTarget: { value } }) =>
              picker.rewrite({ kind: "levels", parameter: name, by: value || null })
            }
          >
            <option value="">one for all rows</option>
            {groups.map((column) => (
              <option key={column} value={column}>
                one for each {column}
              </option>
            ))}
          </select>
        )}
      </div>
      <Boxes {...parameter} />
      {levels.length > 0 && !listed && (
        <button type="button" class="button quiet" onClick={() => setOpened(true)}>
          Set each level of {name}
        </button>
      )}
      {levels.length > 0 && listed && (
        <ul>
          {levels.map((level) => (
            <li key={level.name}>
              <b>{level.name}</b>
              <Boxes {...level} whole={name} />
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}

interface ParameterSettingsProps {
  picker: Picker;
  outline: EquationOutline;
  problem?: Problem;
}

export function ParameterSettings({ picker, outline, problem }: ParameterSettingsProps) {
  const [settings, change] = useData((scene) => scene.model.parameters);
  const all = outline.parameters.flatMap((each) => [each, ...each.levels]);
  const anySet = all.some((each) => isSet(settings, each));
  const groups = picker.table.columns
    .filter(({ name, type }) => type === "text" || outline.parameters.some(({ by }) => by === name))
    .map(({ name }) => name);
  return (
    <Disclosure title="Fix, bound or start" open={problem?.message ?? anySet}>
      <p class="hint">No starting values are needed. An empty box sets nothing.</p>
      <ul class="parameter-settings">
        {outline.parameters.map((parameter) => (
          <Parameter key={parameter.name} {...{ parameter, groups, picker }} />
        ))}
      </ul>
      {all.every((each) => !each.problem) && <ProblemMessage problem={problem} />}
      {anySet && (
        <button type="button" class="button" onClick={() => change({ model: { parameters: [] } })}>
          Clear all
        </button>
      )}
    </Disclosure>
  );
}
