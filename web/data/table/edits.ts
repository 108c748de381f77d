/**
 * Python applies each change to the table, and the user does not wait for it. So changes are
 * applied strictly in the order made, to the analysis in which they were made, and undo waits.
 */
import type { EditedTable, EditRequest, Scene } from "../../generated/contract";
import { type Draft, originOf, saveDraft } from "../../shelf/drafts";
import { filesOf, lend } from "../../state/files";
import type { Store } from "../../state/store";
import { queue } from "../../worker/engine";
import type { Outcome, Python } from "../../worker/protocol";

export type Action = EditRequest["action"];
/** A function looks at the table as the changes before it have left it. */
export type Request = EditRequest | ((python: Python, scene: Scene) => Promise<EditRequest>);

const waiting: ((python: Python) => Promise<void>)[] = [];

/** One job for all, so that a burst of typing costs one fit. */
async function work(python: Python): Promise<void> {
  for (let task = waiting[0]; task; task = waiting[0])
    await task(python).finally(() => waiting.shift());
}

export function hasWaitingEdits(): boolean {
  return waiting.length > 0;
}

export function afterEdits(act: () => void): void {
  if (waiting.length) waiting.push(async () => act());
  else act();
}

async function apply(
  python: Python,
  { scene, history }: Store,
  draft: Draft,
  request: Request,
): Promise<Outcome<EditedTable>> {
  const isShown = () => originOf(scene.peek()).data === draft;
  const sceneNow = () =>
    (isShown() ? scene.peek() : { ...scene.peek(), data: draft.section }) as Scene;
  for (;;) {
    const before = sceneNow();
    lend(filesOf(before.data.source));
    const asked = typeof request === "function" ? await request(python, before) : request;
    const outcome = await python.command("data_edit", before, asked);
    // Whatever was changed meanwhile must not be overwritten.
    if (sceneNow().data !== before.data) continue;
    if ("problem" in outcome) return outcome;
    const { data } = outcome.value;
    if (!isShown()) saveDraft(Object.assign(draft, { section: data }));
    else if (JSON.stringify(data) !== JSON.stringify(before.data))
      history.record({ ...scene.peek(), data });
    return outcome;
  }
}

/** Makes a change as one step of undo. After a problem, nothing has changed. */
export function edit(
  store: Store,
  request: Request,
  draft = originOf(store.scene.peek()).data,
): Promise<Outcome<EditedTable>> {
  return new Promise((resolve) => {
    waiting.push((python) => apply(python, store, draft, request).then(resolve));
    queue.add(work);
  });
}
