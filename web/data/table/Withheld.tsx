import { once } from "../../controls/once";
import type { DataScene, DataSource } from "../../generated/contract";
import { holdsValues } from "../../share/privacy";
import { reopen } from "../../shelf/reopening";
import { shelf } from "../../shelf/storage";
import { useStore } from "../../state/store";
import { UNSORTED } from "./contents";
import { edit } from "./edits";

/** A link came without the cells or filters that its numbers depend on, so nothing is fitted. */
export function Withheld({ source, message }: { source: DataSource; message: string }) {
  const store = useStore();
  // A bookmark is such a link, and its owner has the rest.
  const own = shelf.value.find(({ subject, section }) => {
    const data = section as DataScene;
    return subject === "data" && data.source?.file.key === source.file.key && holdsValues(data);
  });
  const drop = () => edit(store, { action: { kind: "drop_withheld" }, order: UNSORTED });
  return (
    <div class="share-notice withheld" role="alert">
      <p>{message}</p>
      {own && (
        <button type="button" class="button" onClick={once(() => reopen(store, own))}>
          Open my own latest work on it
        </button>
      )}
      {source.file.kind !== "typed" && (
        <button type="button" class="button" onClick={once(drop)}>
          Go on without them
        </button>
      )}
    </div>
  );
}
