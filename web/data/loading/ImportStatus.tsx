import { ProblemMessage } from "../../controls/ProblemMessage";
import { abandon, dialog, reading, type Slot, setback } from "./importing";

/** Why a file was not loaded, with the way to its reading settings. */
export function ImportProblem({ slot }: { slot: Slot }) {
  const failed = setback.value;
  if (failed?.slot !== slot || !failed.message || dialog.value === slot) return null;
  return (
    <div class="import-problem">
      <ProblemMessage problem={{ message: failed.message }} />
      {failed.source && (
        <button
          type="button"
          class="button quiet"
          onClick={() => {
            dialog.value = slot;
          }}
        >
          Change how it is read
        </button>
      )}
      <button type="button" class="button quiet" onClick={abandon}>
        Dismiss
      </button>
    </div>
  );
}

export function ImportProgress() {
  return (
    <p class="hint import-progress" role="status" aria-busy={reading.value !== null}>
      {reading.value !== null && `Reading ${reading.value}…`}
    </p>
  );
}
