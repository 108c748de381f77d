import { useRef } from "preact/hooks";
import type { ExploreFit, ExploreScene } from "../generated/contract";
import { Plot } from "../plot/Plot";
import { useAngles } from "../state/angles";
import { useGesture } from "../state/gesture";
import type { Patch } from "../state/patch";
import { useStore } from "../state/store";
import { withPointAdded, withPointMoved, withPointRemoved } from "./edits";
import { useChange } from "./state";

/** The main plot, whose points and handles edit the scene. */
export function FitPlot({ fit, link }: { fit: Pick<ExploreFit, "figure">; link?: string }) {
  const { scene, history } = useStore();
  const change = useChange();
  const gesture = useGesture();
  const turning = useAngles("explore");
  const moving = useRef("");
  const now = () => scene.peek().explore;

  /** A move that is done with no drag before it is a key's, and a run of those is one gesture. */
  function move(what: string, explore: Patch<ExploreScene>, done: boolean): void {
    if (what !== moving.current) gesture.end();
    moving.current = what;
    const dragged = !done || history.gesture.peek() === "drag";
    gesture.extend(dragged ? "drag" : "keys", () => change(explore));
    if (dragged && done) gesture.end();
  }

  function add(x: number, y: number): number {
    change({ edits: withPointAdded(now(), { x, y }) });
    return now().source.n + now().edits.added.length;
  }

  if (fit.figure.kind === "solid") return <Plot figure={fit.figure} link={link} {...turning} />;
  return (
    <Plot
      figure={fit.figure}
      link={link}
      onAdd={add}
      onDelete={(row) => change({ edits: withPointRemoved(now(), row) })}
      onMove={(row, x, y, done) =>
        move(`row ${row}`, { edits: withPointMoved(now(), row, { x, y }) }, done)
      }
      onHandle={(index, x, y, done) => {
        const handle = index ? "end" : "start";
        move(handle, { guess: { [handle]: { x, y } } }, done);
      }}
      onFinish={gesture.end}
    />
  );
}
