/** What is fitted to a curve: a polynomial of some degree, or an equation. */
import { Select } from "../controls/choices";
import { NAMED_CURVES, type Problem } from "../generated/contract";
import { DegreeControl, EquationControl } from "./mainControls";
import { hasEquation, useExplore } from "./state";

const MENU = NAMED_CURVES.map(({ right, title }) => [right, title] as const);

function CurveMenu() {
  const [equation, change] = useExplore((scene) => scene.equation);
  const named = MENU.some(([right]) => right === equation);
  return (
    <Select
      label="Named curves"
      options={named ? MENU : [[equation, "Choose one…"], ...MENU]}
      value={equation}
      onChange={(equation) => change({ equation, start: null })}
    />
  );
}

export function ModelControls({ problem }: { problem?: Problem }) {
  const [equation, change] = useExplore(hasEquation);
  // The student's own line is held against the best line, not against an equation.
  const [guessing] = useExplore((scene) => scene.guess !== null);
  return (
    <div class="model">
      {equation ? <EquationControl problem={problem} /> : <DegreeControl />}
      {equation && <CurveMenu />}
      {(equation || !guessing) && (
        <button
          type="button"
          class="button quiet"
          onClick={() => change({ fits: equation ? "degree" : "equation" })}
        >
          {equation ? "Fit a polynomial instead" : "Fit an equation instead"}
        </button>
      )}
    </div>
  );
}
