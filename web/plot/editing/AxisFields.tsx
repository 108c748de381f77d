/** One axis's label, range and scale. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Toggle } from "../../controls/choices";
import { NumberField } from "../../controls/NumberField";
import { TextField } from "../../controls/TextField";
import type { Axis } from "../../generated/contract";
import { useGesture } from "../../state/gesture";
import type { Settings } from "./settings";

const DAYS_WITH_HOURS = 3 * 86400;
const ENDS = [
  ["low", "from"],
  ["high", "to"],
] as const;

interface Props {
  name: string;
  axis: Axis;
  settings: Settings;
  /** A 3D plot has labels alone. */
  scaled: boolean;
}

interface InstantProps {
  label: string;
  axis: Axis;
  value: number | null;
  onChange(seconds: number | null): void;
}

function InstantField({ label, axis, value, onChange }: InstantProps): JSX.Element {
  const gesture = useGesture();
  const [low, high] = axis.domain;
  // The box must not change its kind under the user's hands, as their range narrows.
  const [hours] = useState(high - low < DAYS_WITH_HOURS);
  const type = axis.kind === "time" ? "time" : hours ? "datetime-local" : "date";
  const text = (value !== null && new Date(value * 1000).toJSON()) || "";
  return (
    <label class="plot-instant">
      {label}
      <input
        type={type}
        value={text.slice(type === "time" ? 11 : 0, type === "date" ? 10 : 16)}
        onChange={({ currentTarget: { valueAsNumber, validity } }) =>
          validity.badInput ||
          gesture.extend("typing", () =>
            onChange(Number.isNaN(valueAsNumber) ? null : valueAsNumber / 1000),
          )
        }
        onBlur={gesture.end}
      />
    </label>
  );
}

export function AxisFields({ name, axis, settings, scaled }: Props): JSX.Element {
  const setting = settings.of(axis);
  const clock = axis.kind === "date" || axis.kind === "time";
  const ranges = scaled && axis.kind !== "category";
  return (
    <div class="plot-row">
      <TextField
        label={`${name} label`}
        value={setting.label ?? ""}
        placeholder={axis.label}
        onChange={(text) => settings.setLabel(axis, text)}
      />
      {ranges &&
        ENDS.map(([end, word]) => {
          const onChange = (value: number | null) => settings.setAxes([axis, { [end]: value }]);
          const field = { label: `${name} ${word}`, value: setting[end], onChange };
          return clock ? (
            <InstantField key={end} {...field} axis={axis} />
          ) : (
            <NumberField key={end} {...field} placeholder="auto" onClear={() => onChange(null)} />
          );
        })}
      {ranges && !clock && (
        <Toggle
          label={`Log ${name}`}
          checked={setting.log ?? axis.kind === "log"}
          onChange={(log) => settings.setAxes([axis, { log }])}
        />
      )}
    </div>
  );
}
