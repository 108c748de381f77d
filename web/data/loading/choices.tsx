/** What the reader guessed, with the other ways to read the file. */
import { once } from "../../controls/once";
import type { Choice, ReadingRemark, ReadOptions } from "../../generated/contract";
import { useStore } from "../../state/store";
import { useData } from "../state";
import { attempt, type Slot, sourceOf } from "./importing";

export type Reread = (options: Partial<ReadOptions>) => void;

interface GuessProps {
  guess: ReadingRemark;
  reread: Reread;
}

export function Choices({ choices, reread }: { choices: readonly Choice[]; reread: Reread }) {
  return (
    <div class="row">
      {choices.map(({ label, options }) => (
        <button key={label} type="button" class="button" onClick={once(() => reread(options))}>
          {label}
        </button>
      ))}
    </div>
  );
}

/** More choices than would sit beside their guess as buttons. */
function ChoiceMenu({ guess: { message, choices }, reread }: GuessProps) {
  return (
    <select
      aria-label={`Change this: ${message}`}
      value=""
      onChange={(event) => reread(choices[Number(event.currentTarget.value)]?.options ?? {})}
    >
      <option value="" hidden>
        Change…
      </option>
      {choices.map(({ label }, place) => (
        <option key={label} value={place}>
          {label}
        </option>
      ))}
    </select>
  );
}

export function Guess({ guess, reread }: GuessProps) {
  const { message, choices } = guess;
  return (
    <li class="guess">
      <span>{message}</span>
      {choices.length > 2 ? (
        <ChoiceMenu guess={guess} reread={reread} />
      ) : (
        choices.length > 0 && <Choices choices={choices} reread={reread} />
      )}
    </li>
  );
}

interface FileNotesProps {
  slot: Slot;
  remarks: readonly ReadingRemark[];
  notes: readonly string[];
}

/** The notes on a result, led by those on how its file was read. */
export function FileNotes({ slot, remarks, notes }: FileNotesProps) {
  const store = useStore();
  const [source] = useData((data) => data[slot]);
  const all = [...remarks, ...notes.map((message) => ({ message, choices: [] }))];
  if (!source || !all.length) return null;
  const reread: Reread = (options) =>
    attempt(store, { slot, source: sourceOf(source.file, options) });
  return (
    <ul class="notes">
      {all.map((guess) => (
        <Guess key={guess.message} guess={guess} reread={reread} />
      ))}
    </ul>
  );
}
