import type { ExploreFit } from "../generated/contract";
import { Plot } from "../plot/Plot";
import { useAngles } from "../state/angles";
import { useStore } from "../state/store";
import { withPointAdded, withPointMoved, withPointRemoved } from "./edits";
import { useChange, useMoves } from "./state";

/** The main plot, whose points and handles edit the scene. */
export function FitPlot({ fit, link }: { fit: Pick<ExploreFit, "figure">; link?: string }) {
  const { scene } = useStore();
  const change = useChange();
  const { move, finish } = useMoves();
  const turning = useAngles("explore");
  const now = () => scene.peek().explore;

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
      onFinish={finish}
    />
  );
}
