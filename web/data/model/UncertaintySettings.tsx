/** The ± of each column. It is of the column as measured, whatever the model then does with it. */
import { Disclosure } from "../../controls/Disclosure";
import { ProblemMessage } from "../../controls/ProblemMessage";
import { TextField } from "../../controls/TextField";
import type { DataColumns, DataModel, Problem, UncertainColumn } from "../../generated/contract";
import { useData } from "../state";

export const NO_WEIGHTS = { weights: "", weighting: "weights" } as const;

/** Null takes the column's ± away. */
export function withUncertainty(model: DataModel, column: string, amount: string | null) {
  const all = model.uncertainties.map((own) => (own.column === column ? { column, amount } : own));
  if (all.every((own) => own.column !== column)) all.push({ column, amount });
  return all.flatMap(({ column, amount }) => (amount === null ? [] : [{ column, amount }]));
}

const numbersIn = (table: DataColumns) => table.columns.filter(({ type }) => type === "number");

function ColumnSetting({ table, column }: { table: DataColumns; column: UncertainColumn }) {
  const [model, change] = useData((scene) => scene.model);
  const { name, in_model, made_from, suggested, problem } = column;
  const amount = model.uncertainties.find((own) => own.column === name)?.amount ?? "";
  const set = (amount: string | null) =>
    change({ model: { uncertainties: withUncertainty(model, name, amount) } });
  const others = numbersIn(table).filter((other) => other.name !== name);
  return (
    <li>
      <TextField
        label={`± of ${name}`}
        placeholder={made_from.length ? `from ${made_from.join(", ")}` : "0.02 or 2%"}
        value={amount}
        problem={problem ?? undefined}
        // A box that is on show for its ± alone must not vanish while it is retyped.
        onChange={(text) => set(text || (column.is_offered ? null : ""))}
      />
      <select
        aria-label={`Take the ± of ${name} from`}
        value="choose"
        onChange={({ currentTarget: menu }) => {
          set(JSON.parse(menu.value));
          menu.value = "choose";
        }}
      >
        <option value="choose" hidden>
          From…
        </option>
        <option value="null">None</option>
        <option value='"sqrt"'>√N, for counts</option>
        <optgroup label="Another column">
          {others.map(({ name, written }) => (
            <option key={name} value={JSON.stringify(written)}>
              {name}
            </option>
          ))}
        </optgroup>
      </select>
      {suggested && !amount && !model.weights && (
        <button type="button" class="button" onClick={() => set(suggested)}>
          Use the column {suggested}
        </button>
      )}
      {!in_model && <p class="hint">The model does not use this column.</p>}
    </li>
  );
}

interface UncertaintyProps {
  table: DataColumns;
  problem?: Problem;
}

export function UncertaintySettings({ table, problem }: UncertaintyProps) {
  const [model, change] = useData((scene) => scene.model);
  const { uncertain } = table;
  const rest = numbersIn(table).filter(({ name }) => uncertain.every((own) => own.name !== name));
  const given = model.uncertainties.some(({ amount }) => amount);
  const offered = !model.weights && uncertain.some(({ suggested }) => suggested);
  const untold = uncertain.every((own) => !own.problem) ? problem : undefined;
  return (
    <Disclosure title="Uncertainties (±)" open={problem?.message ?? (given || offered)}>
      {!given && (
        <p class="hint">
          For error bars, type a number or a percentage, or take a column. Give it as measured: it
          is carried through the formula.
        </p>
      )}
      <ul class="uncertainties">
        {uncertain.map((column) => (
          <ColumnSetting key={column.name} table={table} column={column} />
        ))}
      </ul>
      <ProblemMessage problem={untold} />
      {untold && model.weights && (
        <button type="button" class="button" onClick={() => change({ model: NO_WEIGHTS })}>
          Remove the {model.weighting === "sigma" ? "known σ" : "weights"}
        </button>
      )}
      {rest.length > 0 && (
        <select
          class="another"
          aria-label="Give another column a ±"
          value=""
          onChange={({ currentTarget: menu }) => {
            change({ model: { uncertainties: withUncertainty(model, menu.value, "") } });
            menu.value = "";
          }}
        >
          <option value="" hidden>
            ± of another column…
          </option>
          {rest.map(({ name }) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Disclosure>
  );
}
