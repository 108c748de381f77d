/** The forms that name, derive and stack columns. */
import { useId, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { ProblemMessage } from "../../controls/ProblemMessage";
import type { Problem, TableColumn } from "../../generated/contract";
import { attempt } from "../loading/importing";
import { ColumnReading } from "../loading/ReadSettings";
import { useData } from "../state";
import type { Action } from "./edits";
import type { Grid } from "./grid";
import { form } from "./opening";
import { at, HEADER } from "./selection";

const EXAMPLES = "Such as t10/10, T^2 or mean(a, b, c)";

interface BoxProps {
  label: string;
  value: string;
  placeholder?: string;
  /** Of `value`, and so not shown beside other text. */
  problem?: Problem | null;
  onChange(text: string): void;
}

/** Text that applies on Enter or on leaving. What is refused stays in the box. */
function Box({ label, value, placeholder, problem, onChange }: BoxProps) {
  const id = useId();
  const [text, setText] = useState(value);
  useLayoutEffect(() => setText(value), [value]);
  return (
    <div class="field" data-box={label}>
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={text}
        placeholder={placeholder}
        aria-invalid={Boolean(problem)}
        aria-describedby={problem ? `${id}-problem` : undefined}
        onInput={(event) => setText(event.currentTarget.value)}
        onChange={(event) => onChange(event.currentTarget.value)}
      />
      <ProblemMessage id={`${id}-problem`} problem={problem ?? undefined} text={value} />
    </div>
  );
}

/** The means to make a change, which gives true if it was made, and the reason if it was not. */
function useSubmit(grid: Grid) {
  const [problem, setProblem] = useState<Problem>();
  async function submit(action: Action) {
    const outcome = await grid.submit(action);
    setProblem("problem" in outcome ? outcome.problem : undefined);
    if ("problem" in outcome) return undefined;
    const { notes, data } = outcome.value;
    if (notes.length) grid.message.value = { text: notes.join(" "), failed: false };
    return data;
  }
  return [submit, <ProblemMessage key="refusal" problem={problem} />] as const;
}

export function ColumnForm({ grid, column }: { grid: Grid; column: TableColumn }) {
  const { key, name, unit, expression, origin, problem, type } = column;
  const [source] = useData((data) => data.source);
  const [submit, refusal] = useSubmit(grid);
  // A unit may be entered before Python has answered for the name.
  const named = useMemo(() => ({ name }), [name]);
  return (
    <>
      {expression !== null && (
        <Box
          label="Expression"
          value={expression}
          placeholder={EXAMPLES}
          problem={problem}
          onChange={(expression) => submit({ kind: "derive", key, expression, name: "" })}
        />
      )}
      <Box
        label="Name"
        value={name}
        onChange={(name) =>
          submit({ kind: "name", key, ...Object.assign(named, { name }), unit: null })
        }
      />
      <Box
        label="Unit"
        value={unit}
        onChange={(unit) => submit({ kind: "name", key, ...named, unit })}
      />
      {refusal}
      {(origin === "file" || origin === "typed") && source && (
        <ColumnReading
          name={key}
          title={name}
          type={type}
          options={source.options}
          onChange={(some) =>
            attempt(grid.store, {
              slot: "source",
              source: { ...source, options: { ...source.options, ...some } },
            })
          }
        />
      )}
    </>
  );
}

export function DeriveForm({ grid }: { grid: Grid }) {
  const [typed] = useState({ expression: "", name: "" });
  const [submit, refusal] = useSubmit(grid);
  const [sending, setSending] = useState(false);

  async function add(event: Event): Promise<void> {
    event.preventDefault();
    if (sending || !typed.expression.trim()) return;
    const known = grid.store.scene.peek().data.steps.columns.map(({ key }) => key);
    const column = grid.columns.peek().length;
    setSending(true);
    const data = await submit({ kind: "derive", key: null, ...typed });
    setSending(false);
    const added = data?.steps.columns.findLast(
      ({ key, expression }) => expression !== null && !known.includes(key),
    );
    if (!added) return;
    // Its own form tells of any mistake in the expression.
    form.value = { kind: "column", key: added.key };
    grid.select(at({ row: HEADER, column }));
  }

  return (
    <form onSubmit={add}>
      <Box
        label="Expression"
        value=""
        placeholder={EXAMPLES}
        onChange={(expression) => Object.assign(typed, { expression })}
      />
      <Box
        label="Name"
        value=""
        placeholder="Optional"
        onChange={(name) => Object.assign(typed, { name })}
      />
      <button type="submit" class="button primary">
        Add column
      </button>
      {refusal}
    </form>
  );
}

export function StackForm({ grid, onDone }: { grid: Grid; onDone(): void }) {
  const columns = grid.columns.value;
  const stacked = grid.outline.value?.stacked ?? [];
  const [submit, refusal] = useSubmit(grid);
  const [keys, setKeys] = useState(() => {
    const { column, columns: count } = grid.block.peek();
    return count > 1 ? columns.slice(column, column + count).map(({ key }) => key) : [];
  });
  const [name, setName] = useState("");
  const stack = async (keys: string[]) => (await submit({ kind: "stack", keys, name })) && onDone();
  if (stacked.length)
    return (
      <>
        <p class="whole">Stacked: {stacked.join(", ")}.</p>
        <button type="button" class="button" onClick={() => stack([])}>
          Unstack
        </button>
        {refusal}
      </>
    );
  const offered = columns.filter(({ editable }) => editable);
  const ticked = offered.map(({ key }) => key).filter((key) => keys.includes(key));
  return (
    <>
      <fieldset class="ticks">
        <legend>Replicates that stand side by side become one column.</legend>
        {offered.map(({ key, header }) => (
          <label key={key}>
            <input
              type="checkbox"
              checked={keys.includes(key)}
              onChange={({ currentTarget: { checked } }) =>
                setKeys(checked ? [...keys, key] : keys.filter((other) => other !== key))
              }
            />
            {header}
          </label>
        ))}
      </fieldset>
      <Box label="Name" value="" placeholder="Optional" onChange={setName} />
      <button
        type="button"
        class="button primary"
        disabled={ticked.length < 2}
        onClick={() => stack(ticked)}
      >
        Stack them
      </button>
      {refusal}
    </>
  );
}
