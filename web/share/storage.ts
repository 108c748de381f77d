/** The copies of loaded files that this browser keeps, so that a reload finds them again. */
import { signal } from "@preact/signals";
import { createStore, del, entries, get, set } from "idb-keyval";
import type { OwnFile } from "../generated/contract";
import { holdFile, openFiles } from "./files";

interface Kept {
  name: string;
  content: Blob;
}

const shelf = createStore("squarely-files", "files");

export const keptFiles = signal<OwnFile[]>([]);
/** The keys of the files that the browser would not keep. */
export const refusedFiles = signal<string[]>([]);

/** Storage that is blocked has nothing in it, and only keeping a file needs to say so. */
export async function listKept(): Promise<void> {
  try {
    const found = await entries<string, Kept>(shelf);
    keptFiles.value = found.map(([key, { name }]) => ({ kind: "file", key, name }));
  } catch {
    keptFiles.value = [];
  }
}

export function isKept({ key }: OwnFile): boolean {
  return keptFiles.value.some((kept) => kept.key === key);
}

export async function keep({ key, name }: OwnFile, content: Blob): Promise<void> {
  try {
    await set(key, { name, content } satisfies Kept, shelf);
    await listKept();
  } catch {
    refusedFiles.value = [...refusedFiles.value, key];
  }
}

export async function recall(files: OwnFile[]): Promise<void> {
  await listKept();
  for (const { key } of files.filter(isKept)) {
    const kept = openFiles.value.has(key) ? undefined : await get<Kept>(key, shelf);
    if (kept) holdFile(key, kept.content);
  }
}

export async function discard({ key }: OwnFile): Promise<void> {
  await del(key, shelf);
  await listKept();
}
