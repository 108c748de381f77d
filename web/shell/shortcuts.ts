import { useEffect } from "preact/hooks";
import type { Store } from "../state/store";

/** Ctrl or ⌘ with Z, Shift+Z or Y. Text boxes keep their own undo. */
export function useUndoShortcuts({ history }: Store): void {
  useEffect(() => {
    function press(event: KeyboardEvent): void {
      const key = event.key?.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
      if (event.target instanceof Element && event.target.matches("textarea, [type=text]")) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) history.redo();
      else history.undo();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [history]);
}
