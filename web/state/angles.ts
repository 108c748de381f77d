import type { Angles, Scene } from "../generated/contract";
import { useGesture } from "./gesture";
import { useScene, useStore } from "./store";

/** What a plot needs to keep its turn in a view's part of the scene. */
export function useAngles(view: Scene["view"]) {
  const { patch } = useStore();
  const gesture = useGesture();
  return {
    angles: useScene((scene) => scene[view].angles),
    onAngles: (angles: Angles) => gesture.extend("turn", () => patch({ [view]: { angles } })),
    onFinish: gesture.end,
  };
}
