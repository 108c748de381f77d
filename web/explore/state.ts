import type { Axis, ExploreFit, ExploreScene } from "../generated/contract";
import { type Panel, usePanel } from "../state/panel";
import type { Patch } from "../state/patch";
import { useScene, useStore } from "../state/store";

/** Part of the Explore scene, and the means to change any of it. */
export function useExplore<T>(select: (scene: ExploreScene) => T) {
  const { patch } = useStore();
  const change = (explore: Patch<ExploreScene>) => patch({ explore });
  return [useScene((scene) => select(scene.explore)), change] as const;
}

function axesShown({ figure, residuals }: ExploreFit): Axis[] {
  const main = figure.kind === "solid" ? [figure.x, figure.y, figure.z] : [figure.x, figure.y];
  return residuals ? [...main, residuals.x, residuals.y] : main;
}

/** The main result. Python is told which axes are on show, so that it can leave them be. */
export function useFit(): Panel<ExploreFit> {
  const held = useStore().history.gesture.value === "drag";
  return usePanel("explore_fit", held ? { held } : {}, (last) => ({ shown: axesShown(last) }));
}
