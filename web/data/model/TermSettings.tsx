/** The rest of a formula: interactions, baselines, the intercept and terms that were typed. */
import { Select, Toggle } from "../../controls/choices";
import { IconButton } from "../../controls/Icon";
import { once } from "../../controls/once";
import type { Picks } from "../../generated/contract";
import { type Picker, withPick } from "./picks";

/** The pairs of more predictors than this would make too long a list. */
const MOST_PAIRED = 40;

const crossed = (columns: readonly string[]) => columns.join(" × ");

function freePairs({ predictors, interactions }: Picks): string[][] {
  const names = predictors.slice(0, MOST_PAIRED).map(({ column }) => column);
  const taken = (pair: string[]) =>
    interactions.some((used) => used.length === 2 && pair.every((name) => used.includes(name)));
  return names
    .flatMap((first, place) => names.slice(place + 1).map((second) => [first, second]))
    .filter((pair) => !taken(pair));
}

function Chip({ text, onRemove }: { text: string; onRemove(): void }) {
  return (
    <li>
      {text}
      <IconButton icon="close" label={`Remove ${text}`} onClick={once(onRemove)} />
    </li>
  );
}

function Interactions({ picks, change }: Picker) {
  const { interactions, typed } = picks;
  const pairs = freePairs(picks);
  return (
    <>
      {pairs.length > 0 && (
        <Select
          label="Add an interaction"
          value=""
          options={[
            ["", "Choose a pair…"],
            ...pairs.map((pair) => [JSON.stringify(pair), crossed(pair)] as const),
          ]}
          onChange={(pair) => change({ interactions: [...interactions, JSON.parse(pair)] })}
        />
      )}
      {picks.predictors.length < 2 && <p class="hint">An interaction needs two predictors.</p>}
      <ul class="chips">
        {interactions.map((columns) => (
          <Chip
            key={crossed(columns)}
            text={crossed(columns)}
            onRemove={() => change({ interactions: interactions.filter((c) => c !== columns) })}
          />
        ))}
        {typed.map((term) => (
          <Chip
            key={term.text}
            text={term.text}
            onRemove={() => change({ typed: typed.filter((other) => other !== term) })}
          />
        ))}
      </ul>
    </>
  );
}

export function TermSettings(picker: Picker) {
  const { table, picks, change } = picker;
  return (
    <>
      <Toggle
        label="Intercept"
        checked={picks.intercept}
        onChange={(intercept) => change({ intercept })}
      />
      {table.columns.map(({ name, levels }) => {
        const pick = picks.predictors.find(({ column }) => column === name);
        if (!pick || !levels.length) return null;
        return (
          <Select
            key={name}
            label={`Baseline of ${name}`}
            value={pick.baseline ?? ""}
            options={[["", "The first level"], ...levels.map((level) => [level, level] as const)]}
            onChange={(level) =>
              change(withPick(picks, { ...pick, shape: "factor", baseline: level || null }))
            }
          />
        );
      })}
      <Interactions {...picker} />
    </>
  );
}
