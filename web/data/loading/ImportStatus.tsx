import { ProblemMessage } from "../../controls/ProblemMessage";
import { useData } from "../state";
import { abandon, dialog, reading, type Slot, setback } from "./importing";

/** Why a file was not loaded, with the way to its reading settings. */
export function ImportProblem({ slot }: { slot: Slot }) {
  const failed = setback.value;
  // The table's Reading tab tells of its own file.
  const [told] = useData(({ table, source }) => (table === "reading" ? source?.file.key : null));
  if (slot === "source" && told && failed?.source?.file.key === told) return null;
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
