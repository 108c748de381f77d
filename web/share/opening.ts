/** Opening work that comes from outside: a link, a reload, a saved copy or a scene file. */
import { batch, effect, signal, untracked } from "@preact/signals";
import { DEFAULT_SCENE, type OwnFile, type Scene } from "../generated/contract";
import { askPanel } from "../state/panel";
import { patched } from "../state/patch";
import type { Store } from "../state/store";
import { savedPayload } from "../worker/site";
import { followInAddress, sceneOfTab } from "./address";
import { addContents, dropFile, filesOf, lendFilesOf, openFiles } from "./files";
import { SharingError } from "./packing";
import { discard, isKept, keep, recall, refusedFiles } from "./storage";
import { isPacked, MOST_SAVED_BYTES, readWork, unpack, type Work } from "./work";

/** While this is true no view is shown, so that nothing can pass for the work being opened. */
export const opening = signal(false);
export const failure = signal("");

let attempts = 0;

/** Whether the page was opened on some work, and not on the default scene. */
function hasIncomingWork(): boolean {
  return isPacked(location.hash.slice(1)) || savedPayload() !== null;
}

/** Opens whatever the page came with, and from then on keeps the work for a reload. */
export function startSharing(store: Store): void {
  if (hasIncomingWork()) void openAddress(store, store.history.amend);
  addEventListener("hashchange", () => {
    if (isPacked(location.hash.slice(1))) void openAddress(store, store.history.record);
  });
  followInAddress(store.scene, opening);
  lendFilesOf(store.scene);
  keepFilesOf(store);
}

export function openSceneFile(store: Store, file: File): Promise<void> {
  return open(store, `“${file.name}”`, store.history.record, async () => {
    if (file.size > MOST_SAVED_BYTES) throw new SharingError("It is too large to be a scene.");
    return checked(readWork(await file.text()));
  });
}

/** Removes a file from the browser's storage, and closes the analysis that uses it. */
export async function forget(store: Store, file: OwnFile): Promise<void> {
  const scene = store.scene.peek();
  batch(() => {
    if (filesOf(scene).some(({ key }) => key === file.key)) {
      const main = filesOf(scene.data.source).some(({ key }) => key === file.key);
      const data = main ? DEFAULT_SCENE.data : { ...scene.data, second: null };
      store.remembered.clear();
      store.history.record({ ...scene, data });
    }
    dropFile(file.key);
  });
  await discard(file);
}

function openAddress(store: Store, adopt: (scene: Scene) => void): Promise<void> {
  const fragment = location.hash.slice(1);
  const linked = isPacked(fragment);
  const own = linked && sceneOfTab();
  return open(store, linked ? "This link" : "This saved copy", adopt, async () => {
    const payload = savedPayload();
    const saved = payload === null ? null : await unpack(payload, MOST_SAVED_BYTES);
    if (saved && !linked) return checked(saved);
    // A saved copy that has been changed since has its scene in the address and its files within.
    await addContents(saved?.files ?? []);
    return own ? patched(DEFAULT_SCENE, own) : checked(await unpack(fragment));
  });
}

async function checked({ scene, files }: Work): Promise<Scene> {
  const outcome = await askPanel(scene as Scene, "checked_scene");
  if ("problem" in outcome) throw new SharingError(outcome.problem.message);
  await addContents(files);
  return outcome.value;
}

async function open(
  store: Store,
  what: string,
  adopt: (scene: Scene) => void,
  read: () => Promise<Scene>,
): Promise<void> {
  const attempt = ++attempts;
  opening.value = true;
  failure.value = "";
  try {
    const scene = await read();
    await recall(filesOf(scene));
    if (attempt !== attempts) return;
    store.remembered.clear();
    adopt(scene);
  } catch (error) {
    if (attempt === attempts)
      failure.value = `${what} could not be opened. ${(error as Error).message}`;
  } finally {
    if (attempt === attempts) opening.value = false;
  }
}

function keepFilesOf({ scene }: Store): void {
  const underWay = new Set<string>();
  effect(() => {
    for (const file of filesOf(scene.value.data)) {
      const content = openFiles.value.get(file.key);
      const settled = untracked(() => isKept(file) || refusedFiles.value.includes(file.key));
      if (!content || settled || underWay.has(file.key)) continue;
      underWay.add(file.key);
      void keep(file, content).then(() => underWay.delete(file.key));
    }
  });
}
