/** What the page has to say about the data: a file that it waits for, or settings that moved. */
import { IconButton } from "../../controls/Icon";
import type { OwnFile } from "../../generated/contract";
import { FileButton } from "../../share/FileButton";
import { opening } from "../../share/notices";
import { originOf } from "../../shelf/drafts";
import { openFiles } from "../../state/files";
import { useScene, useStore } from "../../state/store";
import { handover, reading } from "./importing";
import { awaitedFiles, mismatch, openFile } from "./receiving";

function MissingFile({ file }: { file: OwnFile }) {
  const store = useStore();
  const wrong = mismatch.value?.wanted === file.key ? mismatch.value : null;
  const slot = store.scene.peek().data.source?.file.key === file.key ? "source" : "second";
  return (
    <div class="share-notice" role="alert" aria-busy={reading.value !== null}>
      <p>
        This analysis uses “{file.name}”, which did not come with it and is not kept in this
        browser.
        {wrong && ` “${wrong.name}” has different contents, so it may give other numbers.`}
      </p>
      {wrong && (
        <button type="button" class="button" onClick={wrong.use}>
          Use it anyway
        </button>
      )}
      <FileButton label="Choose that file" onFile={(chosen) => openFile(store, chosen, slot)} />
    </div>
  );
}

function MissingFiles() {
  const files = awaitedFiles(useStore().scene.value);
  return files
    .filter(({ key }) => !openFiles.value.has(key))
    .map((file) => <MissingFile key={file.key} file={file} />);
}

function HandoverNotice() {
  const shown = useScene((scene) => (scene.view === "data" ? originOf(scene).data : null));
  if (handover.value?.draft !== shown) return null;
  const { message, lost, notes = [], otherwise } = handover.value;
  const dismiss = () => {
    handover.value = null;
  };
  return (
    <div class={lost.length || notes.length ? "share-notice" : "share-notice calm"} role="status">
      <p>
        {[message, ...notes].join(" ")}
        {lost.length > 0 &&
          ` These no longer apply: ${lost.join("; ")}. The earlier analysis is in Recent work.`}
      </p>
      {otherwise && (
        <button type="button" class="button quiet" onClick={otherwise.act}>
          {otherwise.label}
        </button>
      )}
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </div>
  );
}

export function ImportNotices() {
  if (opening.value) return null;
  return (
    <>
      <MissingFiles />
      <HandoverNotice />
    </>
  );
}
