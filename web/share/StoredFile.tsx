import type { OwnFile } from "../generated/contract";
import { useStore } from "../state/store";
import { forget } from "./opening";
import { isKept, refusedFiles } from "./storage";

/** Whether the browser keeps a file, and the button that makes it forget. */
export function StoredFile({
  file,
  label = "Kept in this browser",
}: {
  file: OwnFile;
  label?: string;
}) {
  const store = useStore();
  if (isKept(file)) {
    return (
      <p class="stored-file">
        <span class="hint">{label}</span>
        <button
          type="button"
          class="button quiet"
          aria-label={`Forget ${file.name}`}
          onClick={() => forget(store, file)}
        >
          Forget
        </button>
      </p>
    );
  }
  return (
    <p class="stored-file hint" role="status">
      {refusedFiles.value.includes(file.key) &&
        "This browser refused to store the file, so after a reload you will have to load it again."}
    </p>
  );
}
