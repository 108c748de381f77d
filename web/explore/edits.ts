/** Changes to the points. Rows up to n were generated; later ones were added by hand. */
import type { ExploreScene, Point, PointEdits } from "../generated/contract";

export const NO_EDITS: PointEdits = { moved: [], removed: [], added: [] };

export function withPointAdded({ edits }: ExploreScene, point: Point): PointEdits {
  return { ...edits, added: [...edits.added, point] };
}

export function withPointMoved(
  { edits, source }: ExploreScene,
  row: number,
  to: Point,
): PointEdits {
  if (row <= source.n) {
    return { ...edits, moved: [...edits.moved.filter((move) => move.row !== row), { row, to }] };
  }
  const added = edits.added.map((point, index) => (index === row - source.n - 1 ? to : point));
  return { ...edits, added };
}

export function withPointRemoved({ edits, source }: ExploreScene, row: number): PointEdits {
  return {
    moved: edits.moved.filter((move) => move.row !== row),
    removed: row <= source.n ? [...new Set([...edits.removed, row])] : edits.removed,
    added: edits.added.filter((_, index) => index !== row - source.n - 1),
  };
}

export function editCount({ moved, removed, added }: PointEdits): number {
  return moved.length + removed.length + added.length;
}
