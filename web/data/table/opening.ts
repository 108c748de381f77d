/** Opening the table, on a file or on nothing. */
import { batch, signal } from "@preact/signals";
import { type DataScene, EMPTY_TABLE } from "../../generated/contract";
import { newDraft, withDrafts } from "../../shelf/drafts";
import { randomId } from "../../shelf/secret";
import { shelf } from "../../shelf/storage";
import { patched } from "../../state/patch";
import type { Store } from "../../state/store";
import { abandon, dialog } from "../loading/importing";

/** The form above the rows. Those for a column have its key. */
export type Form = { kind: "filter" | "column"; key: string } | { kind: "derive" | "stack" };

export const form = signal<Form | null>(null);
/** True from the press that opens the table until the table has taken the focus. */
export const summoned = signal(false);

export function closeForm(): void {
  form.value = null;
}

export function openTable({ navigate }: Store, shown: Form | null = null): void {
  batch(() => {
    navigate({ data: { table: "rows" } });
    form.value = shown;
    summoned.value = !shown;
  });
}

/** Typed tables are numbered, so that they can be told apart in Recent work. */
function nextName(first: string): string {
  const files = shelf.peek().map(({ section }) => (section as DataScene).source?.file);
  const numbers = files.map((file) =>
    file?.kind === "typed" ? Number(file.name.slice(first.length)) || 1 : 0,
  );
  const last = Math.max(0, ...numbers);
  return last ? `${first} ${last + 1}` : first;
}

/** It asks Python nothing, so the very next key already lands in the first cell. */
export function startTyping(store: Store): void {
  const { scene, history } = store;
  const file = { key: randomId(), name: nextName("Typed data") };
  const draft = newDraft("data", patched(EMPTY_TABLE, { source: { file } }));
  batch(() => {
    abandon();
    dialog.value = null;
    history.record(withDrafts(scene.peek(), [draft]));
    openTable(store);
  });
}
