import type { ExploreFit, ExploreScene } from "../generated/contract";
import { Plot } from "../plot/Plot";
import type { Patch } from "../state/patch";
import { useStore } from "../state/store";
import { withPointAdded, withPointMoved, withPointRemoved } from "./edits";

/** The main plot, whose points and handles edit the scene. */
export function FitPlot({ fit, link }: { fit: Pick<ExploreFit, "figure">; link?: string }) {
  const { scene, patch, history } = useStore();
  const now = () => scene.peek().explore;

  function drag(explore: Patch<ExploreScene>, done: boolean): void {
    history.begin("drag");
    patch({ explore });
    if (done) history.end();
  }

  return (
    <Plot
      figure={fit.figure}
      link={link}
      onAdd={(x, y) => patch({ explore: { edits: withPointAdded(now(), { x, y }) } })}
      onDelete={(row) => patch({ explore: { edits: withPointRemoved(now(), row) } })}
      onMove={(row, x, y, done) => drag({ edits: withPointMoved(now(), row, { x, y }) }, done)}
      onHandle={(index, x, y, done) =>
        drag({ guess: { [index ? "end" : "start"]: { x, y } } }, done)
      }
    />
  );
}
