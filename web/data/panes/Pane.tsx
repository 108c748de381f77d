import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { Notes } from "../../controls/Notes";
import { ProblemMessage } from "../../controls/ProblemMessage";
import type { Problem } from "../../generated/contract";
import type { Panel } from "../../state/panel";

/** The problem of the fit itself, which is on show already. */
export const FitProblem = createContext<Problem | undefined>(undefined);

interface PaneProps<Value> {
  panel: Panel<Value>;
  children(value: Value): ComponentChildren;
}

/** A panel's value. One that has a problem of its own is of another model, so it is not shown. */
export function Pane<Value>({ panel: { value, problem }, children }: PaneProps<Value>) {
  const known = useContext(FitProblem);
  if (problem && !known) return <ProblemMessage problem={problem} />;
  return <>{value && children(value)}</>;
}

export function Remarks({ notes }: { notes: readonly string[] }) {
  return <Notes notes={notes.map((message) => ({ message }))} />;
}
