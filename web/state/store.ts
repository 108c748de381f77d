import { type ReadonlySignal, signal, useComputed } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Scene } from "../generated/contract";
import type { PanelName } from "../worker/protocol";
import { createHistory, type History } from "./history";
import { followInputs } from "./inputs";
import { type Patch, patched } from "./patch";

/** The state of one page or one embedded figure. */
export interface Store {
  scene: ReadonlySignal<Scene>;
  /** The scene that results are computed from. Its tabs and 3D angles may be out of date. */
  inputs: ReadonlySignal<Scene>;
  history: History<Scene>;
  /** Until this is true, its panels leave Python alone. */
  awake: ReadonlySignal<boolean>;
  /** Each panel's last good value and what it came from, so that a view comes back drawn. */
  remembered: Map<PanelName, { asked: string; scene: Scene; value: unknown }>;
  /** Change part of the scene, as a step that can be undone. */
  patch(change: Patch<Scene>): void;
  /** Change where the user is looking, which undo passes over. */
  navigate(change: Patch<Scene>): void;
}

/** Undo neither opens nor closes the table of a file that stays on show. */
function withTableAsItIs(target: Scene, { data: { source, table } }: Scene): Scene {
  const sameFile = source?.file.key === target.data.source?.file.key;
  return sameFile && table !== target.data.table ? patched(target, { data: { table } }) : target;
}

export function createStore(scene: Scene, awake = signal(true)): Store {
  const history = createHistory(scene, withTableAsItIs);
  return {
    scene: history.present,
    inputs: followInputs(history.present),
    history,
    awake,
    remembered: new Map(),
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
