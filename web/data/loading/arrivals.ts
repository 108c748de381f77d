import { useEffect, useState } from "preact/hooks";
import { useStore } from "../../state/store";
import { openFile, openText } from "./importing";

const holdsFiles = (event: DragEvent) => Boolean(event.dataTransfer?.types.includes("Files"));

/** Takes a file dropped, or a table pasted, anywhere on the page. True while a file hovers. */
export function useArrivals(): boolean {
  const store = useStore();
  const [hovering, setHovering] = useState(false);

  function hover(event: DragEvent): void {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    setHovering(true);
  }

  function drop(event: DragEvent): void {
    setHovering(false);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    const second = event.target instanceof Element && event.target.closest(".second-file");
    void openFile(store, file, second ? "second" : "source");
  }

  function paste({ target, clipboardData }: ClipboardEvent): void {
    if (target instanceof Element && target.matches("textarea, [type=text]")) return;
    // Spreadsheets copy a picture of the cells as well, so text comes first.
    const text = clipboardData?.getData("text/plain") ?? "";
    const file = clipboardData?.files[0];
    if (/[\r\n]/.test(text.trim())) void openText(store, text);
    else if (file) void openFile(store, file);
  }

  useEffect(() => {
    const listening = new AbortController();
    addEventListener("dragover", hover, listening);
    addEventListener("dragleave", (event) => event.relatedTarget || setHovering(false), listening);
    addEventListener("drop", drop, listening);
    addEventListener("paste", paste, listening);
    return () => listening.abort();
  }, [store]);

  return hovering;
}
