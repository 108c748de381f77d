/** Every file and paste comes in here, so one that an analysis waits for is known by any route. */
import { batch, signal } from "@preact/signals";
import type { OwnFile, Scene } from "../../generated/contract";
import { shownScene, visiblePart } from "../../share/privacy";
import { isPasted, PASTED } from "../../shelf/closing";
import { keep, keptFiles, shelf } from "../../shelf/storage";
import { filesOf, hash, holdFile, missingFiles } from "../../state/files";
import type { Store } from "../../state/store";
import { contentOf, dialog, reading, type Slot, showData, tryFile } from "./importing";

/** A file that was offered in place of a missing one, and is not it. */
export const mismatch = signal<{ wanted: string; name: string; use(): void } | null>(null);

export function awaitedFiles(scene: Scene): OwnFile[] {
  return missingFiles(visiblePart(shownScene(scene)).data);
}

/** Pastes are numbered, so that they can be told apart. The same text keeps its name. */
function pasteName(scene: Scene, key: string): string {
  const pastes = filesOf([scene, shelf.peek(), keptFiles.peek()]).filter(isPasted);
  const last = Math.max(0, ...pastes.map(({ name }) => Number(name.slice(PASTED.length)) || 1));
  return pastes.find((paste) => paste.key === key)?.name ?? `${PASTED} ${last + 1}`;
}

/** The clipboard changes the ends of lines, and drops the mark that may start a file. */
function spellings(text: string): string[] {
  const lines = text.replace(/^\ufeff|[\r\n]+$/g, "").split(/\r\n?|\n/);
  return ["\n", "\r\n"]
    .flatMap((end) => [lines.join(end) + end, lines.join(end)])
    .flatMap((spelling) => [spelling, `\ufeff${spelling}`]);
}

/** Gives the analysis the file that it waits for, if this is it. */
function supply({ scene, history }: Store, key: string, content: Blob): boolean {
  const file = missingFiles(scene.peek().data).find((missing) => missing.key === key);
  if (!file) return false;
  batch(() => {
    holdFile(key, content);
    void keep(file);
    mismatch.value = reading.value = dialog.value = null;
    // A fresh copy of the scene makes every panel ask again.
    history.amend({ ...scene.peek() });
  });
  return true;
}

/** True if the text is a missing file, which it has then supplied. */
export async function supplyText(store: Store, text: string): Promise<boolean> {
  if (!missingFiles(store.scene.peek().data).length) return false;
  for (const spelling of new Set([text, ...spellings(text)])) {
    const key = await hash(new TextEncoder().encode(spelling));
    if (supply(store, key, new Blob([spelling]))) return true;
  }
  return false;
}

export async function openText(store: Store, text: string, slot: Slot = "source"): Promise<void> {
  reading.value = PASTED;
  if (!(await supplyText(store, text))) await openFile(store, new File([text], PASTED), slot);
}

export async function openFile(store: Store, chosen: File, slot: Slot = "source"): Promise<void> {
  const bytes = await contentOf(chosen, slot);
  if (!bytes) return showData(store);
  const [key, content] = [await hash(bytes), new Blob([bytes as BlobPart])];
  if (supply(store, key, content)) return;
  const scene = store.scene.peek();
  const name = chosen.name === PASTED ? pasteName(scene, key) : chosen.name;
  const use = () => {
    mismatch.value = null;
    tryFile(store, { kind: "file", key, name, sealed: "" }, content, slot);
  };
  const wanted = awaitedFiles(scene).find((file) => file.key === scene.data[slot]?.file.key);
  if (!wanted) return use();
  reading.value = dialog.value = null;
  mismatch.value = { wanted: wanted.key, name, use };
}
