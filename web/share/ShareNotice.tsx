import { useState } from "preact/hooks";
import { IconButton } from "../controls/Icon";
import type { OwnFile } from "../generated/contract";
import { useScene, useStore } from "../state/store";
import { FileButton } from "./FileButton";
import { addFile, dropFile, filesOf, missingFiles } from "./files";
import { failure, opening } from "./opening";
import { subjectOf } from "./privacy";

function MissingFile({ file }: { file: OwnFile }) {
  const { scene, history } = useStore();
  const [wrong, setWrong] = useState("");

  async function supply(chosen: File): Promise<void> {
    const { key } = await addFile(chosen.name, new Uint8Array(await chosen.arrayBuffer()));
    // A fresh copy of the scene makes every panel ask again.
    if (filesOf(scene.peek()).some((used) => used.key === key))
      return history.amend({ ...scene.peek() });
    dropFile(key);
    setWrong(` “${chosen.name}” has different contents.`);
  }

  return (
    <div class="share-notice" role="alert">
      <p>
        This analysis uses “{file.name}”, which did not come with it and is not kept in this
        browser.
        {wrong}
      </p>
      <FileButton label="Choose that file" onFile={supply} />
    </div>
  );
}

/** What stands between the user and the work that they opened. Usually nothing. */
export function ShareNotice() {
  const data = useScene((scene) => (subjectOf(scene) === "data" ? scene.data : null));
  if (opening.value) {
    return (
      <p class="card share-opening" role="status" aria-busy="true">
        Opening your scene…
      </p>
    );
  }
  const dismiss = () => {
    failure.value = "";
  };
  return (
    <>
      {failure.value && (
        <div class="share-notice" role="alert">
          <p>{failure.value} What you see below did not come from it.</p>
          <IconButton icon="close" label="Dismiss" onClick={dismiss} />
        </div>
      )}
      {missingFiles(data).map((file) => (
        <MissingFile key={file.key} file={file} />
      ))}
    </>
  );
}
