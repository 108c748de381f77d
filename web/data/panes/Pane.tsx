import type { ComponentChildren } from "preact";
import { Notes } from "../../controls/Notes";
import { Shown, Trouble } from "../../controls/Shown";
import type { Panel } from "../../state/panel";

interface PaneProps<Value> {
  panel: Panel<Value>;
  children(value: Value): ComponentChildren;
}

export function Waiting() {
  return <p class="hint">This waits for a model that can be fitted.</p>;
}

/** A panel's value. One that has a problem of its own is of another model, so it is not shown. */
export function Pane<Value>({ panel, children }: PaneProps<Value>) {
  const { value, problem, stale } = panel;
  if (problem) return <Trouble of={{ problem }} />;
  if (!value) return stale === "error" ? <Waiting /> : null;
  return <Shown of={panel}>{children(value)}</Shown>;
}

export function Remarks({ notes }: { notes: readonly string[] }) {
  return <Notes notes={notes.map((message) => ({ message }))} />;
}
