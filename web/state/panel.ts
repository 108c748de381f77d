import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Panels, Problem, Scene } from "../generated/contract";
import { CANCELLED, engine } from "../worker/engine";
import type { Outcome, PanelName } from "../worker/protocol";
import { afterPaint } from "./queue";
import { type Store, useStore } from "./store";

export type PanelValue<Name extends PanelName> = Panels[Name]["value"];
type Arguments<Name extends PanelName> = Partial<Panels[Name]["arguments"]>;

/** The last good value stays beside a problem. Both are absent until the first reply. */
export interface Panel<Value> {
  value?: Value;
  problem?: Problem;
}

/** Compute a panel once, as for an export or a look-up. */
export async function askPanel<Name extends PanelName>(
  scene: Scene,
  name: Name,
  args: Arguments<Name> = {},
): Promise<Outcome<PanelValue<Name>>> {
  const reply = await engine.ask(scene, { [name]: args });
  return reply[name] as Outcome<PanelValue<Name>>;
}

let cancelled: Scene | null = null;

/** The panels that wait behind a cancelled one would only start the same long work again. */
async function askUnlessCancelled<Name extends PanelName>(
  { scene, queue }: Store,
  name: Name,
  args: Arguments<Name>,
): Promise<Outcome<PanelValue<Name>>> {
  const now = scene.peek();
  if (now === cancelled) return { problem: { message: CANCELLED, field: null, span: null } };
  const outcome = await askPanel(now, name, args);
  if ("problem" in outcome && outcome.problem.message === CANCELLED) {
    cancelled = now;
    queue.add(async () => {
      cancelled = null;
    });
  }
  return outcome;
}

let live = false;

function markLive(): void {
  if (live) return;
  live = true;
  afterPaint(() => {
    // A link has no prerendered picture, so its first picture is the live one.
    if (!performance.getEntriesByName("squarely:picture").length)
      performance.mark("squarely:picture");
    performance.mark("squarely:live");
  });
}

/**
 * Keep a panel up to date with the scene for as long as the calling component is mounted.
 * `carry` adds arguments at the moment of asking, given the last value; they cause no new request.
 */
export function usePanel<Name extends PanelName>(
  name: Name,
  args: Arguments<Name> = {},
  carry?: (last: PanelValue<Name>) => Arguments<Name>,
): Panel<PanelValue<Name>> {
  const store = useStore();
  const { scene, queue, remembered } = store;
  const asked = JSON.stringify(args);
  const memory = remembered.get(name);
  const panel = useSignal<Panel<PanelValue<Name>>>(
    memory?.asked === asked ? { value: memory.value as PanelValue<Name> } : {},
  );

  useLayoutEffect(() => {
    let wanted = true;
    async function refresh(): Promise<void> {
      const last = panel.peek().value;
      const outcome = await askUnlessCancelled(store, name, {
        ...args,
        ...(last && carry?.(last)),
      });
      if (!wanted) return;
      if ("value" in outcome) remembered.set(name, { asked, value: outcome.value });
      panel.value = { value: last, ...outcome };
      markLive();
    }
    const unsubscribe = scene.subscribe(() => queue.add(refresh));
    return () => {
      wanted = false;
      unsubscribe();
      queue.remove(refresh);
    };
  }, [name, asked, scene]);

  return panel.value;
}
