import type { DataScene } from "../generated/contract";
import type { Patch } from "../state/patch";
import { useScene, useStore } from "../state/store";

/** The means to change any part of the Your data scene, as a step that can be undone. */
export function useChange(): (data: Patch<DataScene>) => void {
  const { patch } = useStore();
  return (data) => patch({ data });
}

/** Part of the Your data scene, and the means to change any of it. */
export function useData<T>(select: (scene: DataScene) => T) {
  return [useScene((scene) => select(scene.data)), useChange()] as const;
}

/** Excludes a row from the fit, or brings it back. */
export function useToggleRow(): (row: number) => void {
  const { scene, patch } = useStore();
  return (row) => {
    const { excluded } = scene.peek().data;
    const others = excluded.filter((other) => other !== row);
    const added = [...others, row].sort((one, other) => one - other);
    patch({ data: { excluded: others.length < excluded.length ? others : added } });
  };
}

/** Excludes a row. Its button stays until the next fit, so a second press must not restore it. */
export function useExcludeRow(): (row: number) => void {
  const { scene } = useStore();
  const toggleRow = useToggleRow();
  return (row) => {
    if (!scene.peek().data.excluded.includes(row)) toggleRow(row);
  };
}

/** Opens a tab under the plot, and scrolls to it. */
export function useShowDetail(): (detail: DataScene["detail"]) => void {
  const { navigate } = useStore();
  return (detail) => {
    navigate({ data: { detail } });
    document.querySelector(".details")?.scrollIntoView();
  };
}
