/** Each sheet of a workbook has its own analysis, which starts from that of the sheet before. */
import type { DataScene } from "../../generated/contract";
import { draftOf, originOf, save, withDrafts } from "../../shelf/drafts";
import { recall, refresh, shelf } from "../../shelf/storage";
import { filesOf } from "../../state/files";
import { patched } from "../../state/patch";
import type { Store } from "../../state/store";
import { queue } from "../../worker/engine";
import { attempt, handover, sourceOf } from "./importing";

export function chooseSheet(store: Store, from: string | null, sheet: string): void {
  const { scene, history } = store;
  const workbook = scene.peek().data.source?.file.key;
  queue.add(async () => {
    const { data } = scene.peek();
    // Other work may have been opened while this waited its turn.
    if (!data.source || data.source.file.key !== workbook) return;
    const { file } = data.source;
    // The sheet that is left may have been a guess, and must be found by its name on return.
    const named = { data: { source: { options: { sheet: data.source.options.sheet ?? from } } } };
    history.amend(patched(scene.peek(), named));
    save(scene.peek());
    await refresh();
    const source = sourceOf(file, { sheet });
    const earlier = shelf.peek().find(({ subject, section }) => {
      const other = subject === "data" ? (section as DataScene).source : null;
      return other?.file.key === file.key && other.options.sheet === sheet;
    });
    if (!earlier) return attempt(store, { slot: "source", source });
    await recall(filesOf(earlier));
    const left = scene.peek().data;
    history.record(withDrafts(scene.peek(), [draftOf(earlier)]));
    handover.value = {
      draft: originOf(scene.peek()).data,
      message: "This sheet is as you left it.",
      lost: [],
      otherwise: {
        label: "Use the last sheet's settings",
        act: () => attempt(store, { slot: "source", source }, left),
      },
    };
  });
}
