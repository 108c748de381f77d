/** The user's files in this tab, known by the hash of their bytes. */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { signal } from "@preact/signals";
import type { OwnFile } from "../generated/contract";
import { engine } from "../worker/engine";

const HASHED_AT_ONCE = 2_000_000;

export const openFiles = signal<ReadonlyMap<string, Blob>>(new Map());

/** Makes a file available to Python, and gives the reference that a scene holds. */
export async function addFile(name: string, content: Uint8Array): Promise<OwnFile> {
  const key = await hash(content);
  holdFile(key, new Blob([content as BlobPart]));
  return { kind: "file", key, name };
}

export function holdFile(key: string, content: Blob): void {
  if (openFiles.peek().has(key)) return;
  engine.store(key, content);
  openFiles.value = new Map(openFiles.peek()).set(key, content);
}

/** Frees a file that no scene will use, as after a failed import. */
export function dropFile(key: string): void {
  engine.forget(key);
  openFiles.value = new Map([...openFiles.peek()].filter(([held]) => held !== key));
}

/** The files that a scene, or a part of one, refers to. */
export function filesOf(part: unknown): OwnFile[] {
  if (typeof part !== "object" || part === null) return [];
  if ("kind" in part && part.kind === "file") return [part as OwnFile];
  const found = Object.values(part).flatMap(filesOf);
  return found.filter((file, index) => found.findIndex(({ key }) => key === file.key) === index);
}

export function missingFiles(part: unknown): OwnFile[] {
  return filesOf(part).filter(({ key }) => !openFiles.value.has(key));
}

/** The bytes of those of a scene's files that are here. */
export function contentsOf(part: unknown): Promise<Uint8Array[]> {
  const blobs = filesOf(part).flatMap(({ key }) => openFiles.peek().get(key) ?? []);
  return Promise.all(blobs.map(async (blob) => new Uint8Array(await blob.arrayBuffer())));
}

/** Files that came with a scene are hashed afresh, so none can pass for another. */
export async function addContents(contents: Uint8Array[]): Promise<void> {
  for (const content of contents) await addFile("", content);
}

// The browser's own digest is missing on plain http, which is how a classroom may serve the site.
async function hash(content: Uint8Array): Promise<string> {
  const digest = sha256.create();
  for (let start = 0; start < content.length; start += HASHED_AT_ONCE) {
    // Pauses let the page paint while a large file is hashed.
    if (start) await new Promise((resume) => setTimeout(resume));
    digest.update(content.subarray(start, start + HASHED_AT_ONCE));
  }
  return bytesToHex(digest.digest());
}
