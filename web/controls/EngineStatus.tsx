import { useEffect, useState } from "preact/hooks";
import { PATIENCE_MS } from "../state/panel";
import { engine, queue } from "../worker/engine";

/** Whether one computation has gone on for long enough to be worth mentioning. */
function useSlow(): boolean {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const unsubscribe = engine.status.subscribe(({ state }) => {
      clearTimeout(timer);
      setSlow(false);
      if (state === "busy") timer = setTimeout(() => setSlow(true), PATIENCE_MS);
    });
    return () => {
      clearTimeout(timer);
      unsubscribe();
    };
  }, []);
  return slow;
}

function Progress() {
  const status = engine.status.value;
  const slow = useSlow();
  if (status.state === "failed") {
    return (
      <div class="engine-status failed" role="alert">
        <span>Python could not start. {status.reason}</span>
        <button type="button" class="button" onClick={() => engine.retry()}>
          Retry
        </button>
      </div>
    );
  }
  if (status.state === "loading") {
    return (
      <label class="engine-status">
        Loading Python
        <progress value={status.progress} />
      </label>
    );
  }
  return slow ? (
    <div class="engine-status" role="status">
      Working
      <progress aria-label="Working" />
      <button type="button" class="button" onClick={() => engine.cancel()}>
        Cancel
      </button>
    </div>
  ) : null;
}

/** Loading progress, a failure with its retry, or long work with its cancel button. */
export function EngineStatus() {
  return (
    <>
      <Progress />
      <span aria-busy={queue.busy} />
    </>
  );
}
