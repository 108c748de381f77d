/** How results say that they are not those of the inputs on screen. */
import type { ComponentChildren } from "preact";
import type { Panel } from "../state/panel";
import { useStore } from "../state/store";
import { CANCELLED } from "../worker/engine";
import { ProblemMessage } from "./ProblemMessage";

interface ShownProps {
  of: Panel<unknown>;
  children: ComponentChildren;
}

/** Goes around all that is drawn from a panel's value. During an error none of it can be used. */
export function Shown({ of: { stale }, children }: ShownProps) {
  return (
    <div class="shown" data-stale={stale} inert={stale === "error"}>
      {children}
    </div>
  );
}

interface TroubleProps {
  of: Panel<unknown>;
  told?: boolean;
  /** What would cure the problem. */
  children?: ComponentChildren;
}

/** A panel's problem, unless it is `told` beside its cause, and what is on show meanwhile. */
export function Trouble({ of: { value, problem }, told, children }: TroubleProps) {
  const { scene, history } = useStore();
  if (!problem) return null;
  return (
    <>
      {value !== undefined && <p class="hint stale">This is the last fit that worked.</p>}
      {!(told && value) && (
        <div class="row">
          <ProblemMessage problem={problem} />
          {children}
          {problem.message === CANCELLED && (
            // A fresh copy of the scene makes every panel ask again.
            <button type="button" class="button" onClick={() => history.amend({ ...scene.peek() })}>
              Try again
            </button>
          )}
        </div>
      )}
    </>
  );
}
