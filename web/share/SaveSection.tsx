import { useState } from "preact/hooks";
import { ProblemMessage } from "../controls/ProblemMessage";
import { useStore } from "../state/store";
import { offlineCopy } from "../worker/site";
import { DataToggle } from "./DataToggle";
import { download } from "./download";
import { FileButton } from "./FileButton";
import { contentsOf, filesOf } from "./files";
import { openSceneFile } from "./opening";
import { publicPart, subjectOf } from "./privacy";
import { pack, type Work, writeWork } from "./work";

export function SaveSection({ onOpen }: { onOpen(): void }) {
  const store = useStore();
  const scene = store.scene.value;
  const files = filesOf(scene);
  // Data that is not on screen is easily forgotten, so it is saved only on request.
  const [withData, setWithData] = useState(subjectOf(scene) === "data");
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<Error>();

  async function work(): Promise<Work> {
    if (files.length && !withData) return { scene: publicPart(scene), files: [] };
    return { scene, files: await contentsOf(scene) };
  }

  const save = (name: string, type: string, write: () => Promise<string>) => async () => {
    setBusy(true);
    setProblem(undefined);
    await write().then((text) => download(name, text, type), setProblem);
    setBusy(false);
  };

  const copy = save("squarely-analysis.html", "text/html", async () =>
    offlineCopy(await pack(await work())),
  );
  const sceneFile = save("scene.squarely.json", "application/json", async () =>
    writeWork(await work(), 2),
  );
  return (
    <section class="stack" aria-busy={busy}>
      <h3>{busy ? "Saving…" : "Save"}</h3>
      <DataToggle
        files={files}
        carrier="saved file"
        otherwise="The saved file holds the settings of this view, but none of your rows."
        checked={withData}
        onChange={setWithData}
      />
      <div class="share-actions">
        <button type="button" class="button" aria-disabled={busy} onClick={copy}>
          Save a copy
        </button>
        <p class="hint">Squarely with this analysis inside, in one file that opens offline.</p>
        <button type="button" class="button" aria-disabled={busy} onClick={sceneFile}>
          Save scene file
        </button>
        <p class="hint">Just the analysis, to open here later.</p>
        <FileButton
          label="Open scene file"
          accept=".json,application/json"
          onFile={(file) => {
            onOpen();
            void openSceneFile(store, file);
          }}
        />
        <p class="hint">Replaces this analysis. Undo brings it back.</p>
        <button
          type="button"
          class="button"
          aria-disabled={busy}
          onClick={save("squarely.html", "text/html", offlineCopy)}
        >
          Download the app
        </button>
        <p class="hint">Squarely alone, for use without a network.</p>
      </div>
      <ProblemMessage
        problem={problem && { message: `It could not be saved. ${problem.message}` }}
      />
    </section>
  );
}
