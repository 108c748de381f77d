import { IconButton } from "../controls/Icon";
import { useScene, useStore } from "../state/store";
import { originOf } from "./drafts";
import { bringBack, type Forgotten, justForgotten } from "./forgetting";

export function BringBack({ item }: { item: Forgotten }) {
  const store = useStore();
  return (
    <button
      type="button"
      class="button"
      aria-label={`Bring back ${item.name}`}
      onClick={() => bringBack(store, item)}
    >
      Bring back
    </button>
  );
}

export function ForgottenNotice() {
  const item = justForgotten.value;
  const origin = useScene(originOf);
  if (item?.after.data !== origin.data || item.after.explore !== origin.explore) return null;
  const dismiss = () => {
    justForgotten.value = null;
  };
  return (
    <div class="share-notice calm" role="status">
      <p>This browser has forgotten {item.name}. You can undo that until you reload or leave.</p>
      <BringBack item={item} />
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </div>
  );
}
