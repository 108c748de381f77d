/** The shelf, behind one button: everything that was worked on, to reopen, rename or forget. */
import { useComputed } from "@preact/signals";
import { useState } from "preact/hooks";
import { Dialog } from "../controls/Dialog";
import { openKept } from "../data/loading/importing";
import { opening } from "../share/notices";
import { usePrepared } from "../share/prepared";
import { filesOf } from "../state/files";
import { useStore } from "../state/store";
import { originOf, rename, save } from "./drafts";
import { BringBack } from "./ForgottenNotice";
import { forget, forgotten } from "./forgetting";
import { RecentRow } from "./RecentRow";
import { reopen } from "./reopening";
import { sharedOrigin } from "./secret";
import { change, keptFiles, refresh, refusedEntries, shelf, storing } from "./storage";
import { summaryOf, titleOf } from "./titles";
import { lockedRecords, removeLocked } from "./vault";
import "./shelf.css";

function lifetime(): string {
  if (refusedEntries.size)
    return "This browser refused to store your work, so it lasts only until you reload or leave.";
  if (sharedOrigin)
    return "Other local pages cannot read this: it is locked with a key in this tab's address. Bookmark the page or save a copy before you close it.";
  return "Kept only in this browser, which may clear it: Safari does after a week without a visit. Save a copy of what matters.";
}

/** On file://, what other tabs have left cannot be listed, but it must be possible to remove it. */
function Locked() {
  const files = keptFiles.value;
  const { value: places } = usePrepared(() => lockedRecords(files.map(({ key }) => key)), [files]);
  if (!places?.length) return null;
  const erase = () =>
    confirm("Erase what other tabs and bookmarks have kept? This cannot be undone.") &&
    change(() => removeLocked(places));
  return (
    <p class="stored-file">
      <span class="hint">Other tabs and bookmarks have locked work here too.</span>
      <button type="button" class="button quiet" onClick={erase}>
        Erase it
      </button>
    </p>
  );
}

function Shelf({ onOpen }: { onOpen(): void }) {
  const store = useStore();
  const origin = originOf(store.scene.value);
  const entries = shelf.value;
  const used = new Set(filesOf(entries).map(({ key }) => key));
  const loose = keptFiles.value.filter(({ key }) => !used.has(key));
  const count = entries.length + loose.length;
  const closing = (open: () => unknown) => () => {
    onOpen();
    open();
  };
  return (
    <>
      {count ? (
        <ul class="recent" aria-label="Recent work">
          {entries.map((entry) => (
            <RecentRow
              key={entry.id}
              title={titleOf(entry)}
              summary={summaryOf(entry)}
              current={origin[entry.subject].id === entry.id}
              onOpen={closing(() => reopen(store, entry))}
              onRename={(name) => rename(entry, name)}
              onForget={() => forget(store, `“${titleOf(entry)}”`, { entries: [entry] })}
            />
          ))}
          {loose.map((file) => (
            <RecentRow
              key={file.key}
              title={file.name}
              summary="A file with no analysis"
              onOpen={closing(() => openKept(store, file))}
              onForget={() => forget(store, `“${file.name}”`, { files: [file] })}
            />
          ))}
        </ul>
      ) : (
        <p>Nothing yet. Whatever you work on is listed here, so opening more never loses it.</p>
      )}
      {forgotten.value.map((item) => (
        <p key={item} class="stored-file">
          <span class="hint">Forgotten: {item.name}</span>
          <BringBack item={item} />
        </p>
      ))}
      <p class="stored-file">
        <span class="hint">{lifetime()}</span>
        {count > 1 && (
          <button
            type="button"
            class="button quiet"
            onClick={() => forget(store, "all recent work", { entries, files: loose })}
          >
            Forget all
          </button>
        )}
      </p>
      <Locked />
    </>
  );
}

export function RecentWork() {
  const { scene } = useStore();
  const [shown, setShown] = useState(false);

  async function show(): Promise<void> {
    save(scene.peek());
    setShown(true);
    await refresh();
  }

  return (
    <>
      <button
        type="button"
        class="button quiet square"
        aria-label="Recent work"
        title="Recent work"
        aria-haspopup="dialog"
        aria-busy={useComputed(() => storing.value > 0)}
        disabled={opening.value}
        onClick={show}
      >
        <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
          <path d="M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14m0 3.2V10l2.6 1.8" />
        </svg>
      </button>
      {shown && (
        <Dialog title="Recent work" onClose={() => setShown(false)}>
          <Shelf onOpen={() => setShown(false)} />
        </Dialog>
      )}
    </>
  );
}
