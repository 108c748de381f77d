import type { Axis, ExploreScene } from "../generated/contract";
import { type Panel, type PanelValue, usePanel } from "../state/panel";
import type { Patch } from "../state/patch";
import { useScene, useStore } from "../state/store";

/** Part of the Explore scene, and the means to change any of it. */
export function useExplore<T>(select: (scene: ExploreScene) => T) {
  const { patch } = useStore();
  const change = (explore: Patch<ExploreScene>) => patch({ explore });
  return [useScene((scene) => select(scene.explore)), change] as const;
}

type FramedName = "explore_fit" | "explore_noise" | "explore_overfitting" | "explore_resampling";

function axesIn(value: object): Axis[] {
  return Object.values(value).flatMap((part) =>
    part?.marks ? [part.x, part.y, ...(part.kind === "solid" ? [part.z] : [])] : [],
  );
}

/** A panel of figures. Python is told which axes are on show, so that it can leave them be. */
export function useFramed<Name extends FramedName>(name: Name): Panel<PanelValue<Name>> {
  const held = useStore().history.gesture.value === "drag";
  const panel = usePanel<FramedName>(name, held ? { held } : {}, (last) => ({
    shown: axesIn(last),
  }));
  return panel as Panel<PanelValue<Name>>;
}
