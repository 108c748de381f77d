/** A warning on leaving, when data that was typed or pasted exists nowhere else. */
import { type ExploreScene, LESSONS, type OwnFile, type Scene } from "../generated/contract";
import { filesOf, openFiles } from "../state/files";
import type { Store } from "../state/store";
import { sharedOrigin } from "./secret";
import { innerFiles, isKept, refusedEntries, shelf } from "./storage";

export const PASTED = "Pasted data";

/** The keys of files, and lists of points, that are in a lesson or on the user's disk. */
const saved = new Set(LESSONS.flatMap(({ scene }) => placedPoints(scene.explore)));

export function isPasted({ name }: OwnFile): boolean {
  return name.startsWith(PASTED);
}

function placedPoints(section: unknown): string[] {
  const added = (section as Partial<ExploreScene> | undefined)?.edits?.added ?? [];
  return added.length ? [JSON.stringify(added)] : [];
}

export function markSaved({ explore, data }: Partial<Scene>, withData: boolean): void {
  const keys = withData ? filesOf(data).map(({ key }) => key) : [];
  for (const item of [...keys, ...placedPoints(explore)]) saved.add(item);
}

function hasUnsavedData({ explore, data }: Scene): boolean {
  const sections = [explore, data, ...shelf.peek().map(({ section }) => section)];
  const pastes = filesOf(sections)
    .filter((file) => isPasted(file) && (isKept(file) ? sharedOrigin : isOnlyHere(file)))
    .map(({ key }) => key);
  const points = sharedOrigin || refusedEntries.size ? sections.flatMap(placedPoints) : [];
  return [...pastes, ...points].some((item) => !saved.has(item));
}

function isOnlyHere({ key }: OwnFile): boolean {
  return openFiles.peek().has(key) && !innerFiles.has(key);
}

export function warnOnClosing({ scene }: Store): void {
  addEventListener("beforeunload", (event) => {
    if (hasUnsavedData(scene.peek())) event.preventDefault();
  });
}
