/** A file enters the scene only once Python has read it, so a failed import changes nothing. */
import { batch, signal } from "@preact/signals";
import {
  type Candidate,
  type DataSource,
  EXAMPLES,
  MOST_BYTES,
  type Question,
  type ReadOptions,
} from "../../generated/contract";
import { addFile, dropFile, openFiles } from "../../share/files";
import { askPanel } from "../../state/panel";
import type { Store } from "../../state/store";

export type Slot = Candidate["slot"];

/** An import that did not go through. A file that was too large has no source. */
export interface Setback {
  slot: Slot;
  source?: DataSource;
  message?: string;
  question?: Question;
}

export const setback = signal<Setback | null>(null);
/** The dialog on show: the choice of a file, or the preview of one slot's file. */
export const dialog = signal<"open" | Slot | null>(null);
/** The name of the file that is being read. */
export const reading = signal<string | null>(null);

/** Every setting left to be guessed. Python fills in the defaults. */
const GUESSED = {} as ReadOptions;
/** The file that only the latest attempt uses. */
let onTrial: string | null = null;

export function nameOf({ file }: DataSource): string {
  return file.kind === "file" ? file.name : (exampleOf(file.key)?.title ?? file.key);
}

export function exampleOf(key: string) {
  return EXAMPLES.find((example) => example.key === key);
}

export function abandon(): void {
  if (onTrial) dropFile(onTrial);
  onTrial = null;
  setback.value = null;
}

export function openExample(store: Store, key: string): void {
  abandon();
  attempt(store, { slot: "source", source: { file: { kind: "example", key }, options: GUESSED } });
}

export function openText(store: Store, text: string): Promise<void> {
  return openFile(store, new File([text], "Pasted data"));
}

export async function openFile(store: Store, file: File, slot: Slot = "source"): Promise<void> {
  abandon();
  const refuse = (reason: string) => {
    setback.value = { slot, message: `${file.name}: ${reason}` };
    reading.value = null;
  };
  if (file.size > MOST_BYTES) {
    const size = (file.size / 1e6).toFixed(1);
    return refuse(`The file is ${size} MB, over the limit of ${MOST_BYTES / 1e6} MB.`);
  }
  reading.value = file.name;
  const content = await file.arrayBuffer().catch(() => null);
  if (!content) return refuse("The browser could not read it. It may be a folder, or have moved.");
  const held = openFiles.peek();
  const own = await addFile(file.name, new Uint8Array(content));
  onTrial = held.has(own.key) ? null : own.key;
  attempt(store, { slot, source: { file: own, options: GUESSED } });
}

/** Reads a source, and puts it in the scene if that works. */
export function attempt({ scene, history, queue }: Store, candidate: Candidate): void {
  reading.value = nameOf(candidate.source);
  queue.add(async () => {
    const outcome = await askPanel(scene.peek(), "data_import", candidate);
    batch(() => {
      reading.value = null;
      if ("problem" in outcome) {
        const message = `${nameOf(candidate.source)}: ${outcome.problem.message}`;
        setback.value = { ...candidate, message };
      } else if (outcome.value.kind === "question") {
        setback.value = { ...candidate, question: outcome.value };
        dialog.value = candidate.slot;
      } else {
        if (dialog.peek() === "open" || setback.peek()?.question) dialog.value = null;
        onTrial = null;
        setback.value = null;
        history.record({ ...scene.peek(), data: outcome.value.data });
      }
    });
  });
}
