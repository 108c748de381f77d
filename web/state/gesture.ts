import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Gesture } from "./history";
import { useStore } from "./store";

/** The gestures of one control. Each is one step of undo, which nothing else can join. */
export function useGesture() {
  const { history } = useStore();
  const control = useMemo(() => {
    const owner = {};
    return {
      extend: (gesture: Gesture, change: () => void) => history.extend(owner, gesture, change),
      end: () => history.end(owner),
      cancel: () => history.cancel(owner),
    };
  }, [history]);
  useLayoutEffect(() => control.end, [control]);
  return control;
}
