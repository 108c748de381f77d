/** Slow work waits to be asked for, and is asked for one fit at a time. */
import { useContext, useState } from "preact/hooks";
import type { Scene } from "../../generated/contract";
import { Lead } from "../../state/panel";

export function useAsking(): [asked: boolean, ask: () => void] {
  const { scene } = useContext(Lead) ?? {};
  const [askedOf, setAskedOf] = useState<Scene>();
  return [askedOf !== undefined && askedOf === scene, () => setAskedOf(scene)];
}

export function Ask({ what, onAsk }: { what: string; onAsk(): void }) {
  return (
    <p class="row hint">
      <button type="button" class="button" onClick={onAsk}>
        Compute {what}
      </button>
      That takes a while for this fit.
    </p>
  );
}
