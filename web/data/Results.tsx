/** The answer, as it would be handed in: each parameter and quantity with its uncertainty. */
import { ParameterLine } from "../controls/ParameterTable";
import type { DataFit } from "../generated/contract";
import { useEditQuantity } from "./model/QuantitySettings";
import { reporting } from "./report/Report";

export const quantitiesOf = (fit: DataFit) => fit.quantities.flatMap(({ value }) => value ?? []);

export function Results({ fit }: { fit: DataFit }) {
  const edit = useEditQuantity();
  const faulty = fit.quantities.findIndex(({ problem }) => problem);
  return (
    <div class="results">
      <ParameterLine values={fit.parameters} quantities={quantitiesOf(fit)}>
        <li class="row actions screen-only">
          {faulty >= 0 && (
            <button type="button" class="button quiet faulty" onClick={() => edit(faulty)}>
              Correct quantity {faulty + 1}
            </button>
          )}
          <button type="button" class="button quiet" onClick={() => edit()}>
            Add a quantity
          </button>
          <button
            type="button"
            class="button quiet"
            aria-haspopup="dialog"
            onClick={() => (reporting.value = true)}
          >
            Report
          </button>
        </li>
      </ParameterLine>
      {fit.verdict && (
        <p class="verdict" data-agrees={fit.agrees}>
          {fit.verdict}
        </p>
      )}
    </div>
  );
}
