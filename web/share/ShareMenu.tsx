import { useState } from "preact/hooks";
import { Dialog } from "../controls/Dialog";
import { EmbedDialog } from "../embed/EmbedDialog";
import { LinkSection } from "./LinkSection";
import { opening } from "./notices";
import { SaveSection } from "./SaveSection";
import "./share.css";

/** Every way of taking the work elsewhere, behind one button. */
export function ShareMenu() {
  const [shown, setShown] = useState<"share" | "embed" | null>(null);
  // A dialog also reports closing when the other one has taken its place.
  const closing = (which: typeof shown) => () => setShown((now) => (now === which ? null : now));
  return (
    <>
      <button
        type="button"
        class="button"
        aria-haspopup="dialog"
        disabled={opening.value}
        onClick={() => setShown("share")}
      >
        Share
      </button>
      {shown === "share" && (
        <Dialog title="Share and save" onClose={closing("share")}>
          <div class="share">
            <LinkSection />
            <section class="share-actions">
              <button type="button" class="button" onClick={() => setShown("embed")}>
                Embed…
              </button>
              <p class="hint">A live figure for your own page or blog.</p>
            </section>
            <SaveSection onOpen={closing("share")} />
          </div>
        </Dialog>
      )}
      {shown === "embed" && <EmbedDialog onClose={closing("embed")} />}
    </>
  );
}
