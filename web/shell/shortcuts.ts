import { useEffect } from "preact/hooks";
import { afterEdits } from "../data/table/edits";
import type { Store } from "../state/store";

/** Ctrl or ⌘ with Z, Shift+Z or Y. Text boxes keep their own undo. */
export function useUndoShortcuts({ history }: Store): void {
  useEffect(() => {
    function press(event: KeyboardEvent): void {
      const key = event.key?.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
      if (event.target instanceof Element && event.target.matches("textarea, [type=text]")) return;
      event.preventDefault();
      afterEdits(key === "y" || event.shiftKey ? history.redo : history.undo);
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [history]);
}
