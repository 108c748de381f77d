import { Cautions } from "../controls/Cautions";
import { ParameterLine } from "../controls/ParameterTable";
import type { ExploreFit, Specimen } from "../generated/contract";
import { useChange } from "./state";

/** These go under the plot, which must not move while a point is dragged. */
export function EquationResults({ fit: { parameters, truth, cautions } }: { fit: ExploreFit }) {
  const change = useChange();
  if (!truth) return null;
  const { values, remark, specimen } = truth;
  const draw = ({ curve, x, noise }: Specimen) =>
    change({ source: { curve, x, noise: { spread: noise } }, start: null });
  return (
    <>
      <Cautions cautions={cautions} />
      <ParameterLine values={parameters} truths={values} />
      {remark && (
        <div class="row truth">
          <p class="hint">{remark}</p>
          {specimen && (
            <button type="button" class="button" onClick={() => draw(specimen)}>
              Use a true curve of this form
            </button>
          )}
        </div>
      )}
    </>
  );
}
