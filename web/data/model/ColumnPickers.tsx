/** The response and the predictors, each with the shape in which it enters the model. */
import { useId, useState } from "preact/hooks";
import type { Options } from "../../controls/choices";
import { formatCount } from "../../controls/numbers";
import type { ColumnChoice, ColumnPick } from "../../generated/contract";
import {
  type Picker,
  plain,
  responseColumns,
  withoutColumn,
  withPick,
  withResponse,
} from "./picks";

const MOST_UNSEARCHED = 14;
const MOST_LISTED = 200;
const TRANSFORMS: Options<string> = [
  ["log 1", "log"],
  ["sqrt 1", "square root"],
  ["inverse 1", "reciprocal"],
];
const RESPONSE_SHAPES: Options<string> = [["plain 1", "as it is"], ...TRANSFORMS];
const PREDICTOR_SHAPES: Options<string> = [
  ["plain 1", "linear"],
  ["plain 2", "quadratic"],
  ["plain 3", "cubic"],
  ...[4, 5, 6, 7, 8, 9, 10].map((degree) => [`plain ${degree}`, `degree ${degree}`] as const),
  ...TRANSFORMS,
  ["factor 1", "categories"],
];

interface BareSelectProps {
  label?: string;
  id?: string;
  value: string;
  options: Options<string>;
  /** The label of a value that is not among the options. */
  other?: string;
  onChange(value: string): void;
}

function BareSelect({ label, id, value, options, other, onChange }: BareSelectProps) {
  return (
    <select
      id={id}
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {options.every(([option]) => option !== value) && <option value={value}>{other}</option>}
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

interface ShapeProps {
  pick: ColumnPick;
  shapes: Options<string>;
  onChange(pick: ColumnPick): void;
}

function Shape({ pick, shapes, onChange }: ShapeProps) {
  function choose(value: string): void {
    const [shape, degree] = value.split(" ");
    onChange({
      ...plain(pick.column),
      shape: shape as ColumnPick["shape"],
      degree: Number(degree),
    });
  }
  return (
    <BareSelect
      label={`Shape of ${pick.column}`}
      value={`${pick.shape} ${pick.degree}`}
      options={shapes}
      other={`${pick.shape === "plain" ? "" : `${pick.shape}, `}degree ${pick.degree}`}
      onChange={choose}
    />
  );
}

export function ResponsePicker({ table, picks, change }: Picker) {
  const id = useId();
  const { response } = picks;
  return (
    <div class="field">
      <label for={id}>Response</label>
      <div class="response">
        <BareSelect
          id={id}
          value={"column" in response ? response.column : ""}
          options={table.columns.map(({ name }) => [name, name] as const)}
          other={"text" in response ? response.text : response.column}
          onChange={(column) => change(withResponse(picks, column))}
        />
        {"column" in response && (
          <Shape
            pick={response}
            shapes={RESPONSE_SHAPES}
            onChange={(response) => change({ response })}
          />
        )}
      </div>
    </div>
  );
}

function Predictor({ column, picks, change }: Picker & { column: ColumnChoice }) {
  const { name, type } = column;
  const pick = picks.predictors.find((each) => each.column === name);
  const used = Boolean(pick) || picks.typed.some(({ columns }) => columns.includes(name));
  const toggle = () =>
    change(used ? withoutColumn(picks, name) : { predictors: [...picks.predictors, plain(name)] });
  return (
    <li>
      <label>
        <input type="checkbox" checked={used} onChange={toggle} />
        {name}
      </label>
      {pick && type !== "text" ? (
        <Shape
          pick={pick}
          shapes={PREDICTOR_SHAPES}
          onChange={(pick) => change(withPick(picks, pick))}
        />
      ) : (
        type !== "number" && <span class="hint">{type === "text" ? "category" : type}</span>
      )}
    </li>
  );
}

export function PredictorPicker(picker: Picker) {
  const [search, setSearch] = useState("");
  const taken = responseColumns(picker.picks);
  const offered = picker.table.columns.filter(({ name }) => !taken.includes(name));
  const searchable = offered.length > MOST_UNSEARCHED;
  const sought = searchable ? search.toLowerCase() : "";
  const found = offered.filter(({ name }) => name.toLowerCase().includes(sought));
  return (
    <fieldset class="predictors">
      <legend>Predictors</legend>
      {searchable && (
        <input
          type="text"
          aria-label="Find a column"
          placeholder="Find a column"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      <ul data-long={searchable}>
        {found.slice(0, MOST_LISTED).map((column) => (
          <Predictor key={column.name} column={column} {...picker} />
        ))}
      </ul>
      {found.length > MOST_LISTED && (
        <p class="hint">Search to see the other {formatCount(found.length - MOST_LISTED)}.</p>
      )}
    </fieldset>
  );
}
