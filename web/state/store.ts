import { type ReadonlySignal, useComputed } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Scene } from "../generated/contract";
import type { PanelName, Reply } from "../worker/protocol";
import { createHistory, type History } from "./history";
import { followInputs } from "./inputs";
import { type Patch, patched } from "./patch";
import { createQueue, type Queue } from "./queue";

/** The state of one page or one embedded figure. */
export interface Store {
  scene: ReadonlySignal<Scene>;
  /** The scene that results are computed from. Its tabs and 3D angles may be out of date. */
  inputs: ReadonlySignal<Scene>;
  history: History<Scene>;
  queue: Queue;
  /** Each panel's last good value and what it came from, so that a view comes back drawn. */
  remembered: Map<PanelName, { asked: string; scene: Scene; value: unknown }>;
  /** Change part of the scene, as a step that can be undone. */
  patch(change: Patch<Scene>): void;
  /** Change where the user is looking, which undo passes over. */
  navigate(change: Patch<Scene>): void;
}

/** `known` holds panels already computed for this scene, with default arguments. */
export function createStore(scene: Scene, known: Reply = {}): Store {
  const history = createHistory(scene);
  const remembered: Store["remembered"] = new Map();
  for (const [name, outcome] of Object.entries(known)) {
    if ("value" in outcome)
      remembered.set(name as PanelName, { asked: "{}", scene, value: outcome.value });
  }
  return {
    scene: history.present,
    inputs: followInputs(history.present),
    history,
    queue: createQueue(),
    remembered,
    patch: (change) => history.record(patched(history.present.peek(), change)),
    navigate: (change) => history.amend(patched(history.present.peek(), change)),
  };
}

export const StoreContext = createContext<Store | null>(null);

export function useStore(): Store {
  const store = useContext(StoreContext);
  if (!store) throw new Error("This component must be inside a StoreContext.");
  return store;
}

/** Part of the scene. The component renders again only when that part changes. */
export function useScene<T>(select: (scene: Scene) => T): T {
  const { scene } = useStore();
  return useComputed(() => select(scene.value)).value;
}
