/** The controls of the opening screen. Each stands alone, so an embedded figure can offer any. */
import { Icon } from "../controls/Icon";
import { Slider, steps } from "../controls/Slider";
import { TextField } from "../controls/TextField";
import type { Problem } from "../generated/contract";
import { LIMITS } from "../generated/contract";
import { useExplore } from "./state";

const DEGREES = steps(0, 15);
const SPREADS = [...steps(0, 1, 0.05), ...steps(1.1, 5, 0.1), ...steps(5.25, 10, 0.25)];
const COUNTS = [
  ...steps(0, 20),
  ...steps(25, 100, 5),
  ...[100, 1000, 10_000, 100_000].flatMap((size) =>
    [1.5, 2, 3, 5, 7, 10].map((times) => times * size),
  ),
];

export function DegreeControl() {
  const [degree, change] = useExplore((scene) => scene.degree);
  return (
    <Slider
      label="Degree of the fit"
      whole
      stops={DEGREES}
      limit={LIMITS.degree}
      value={degree}
      onChange={(degree) => change({ degree })}
    />
  );
}

export function NoiseControl() {
  const [spread, change] = useExplore((scene) => scene.source.noise.spread);
  return (
    <Slider
      label="Noise"
      stops={SPREADS}
      limit={LIMITS.spread}
      value={spread}
      onChange={(spread) => change({ source: { noise: { spread } } })}
    />
  );
}

export function CountControl() {
  const [n, change] = useExplore((scene) => scene.source.n);
  return (
    <Slider
      label="Points"
      whole
      stops={COUNTS}
      limit={LIMITS.n}
      value={n}
      onChange={(n) => change({ source: { n } })}
    />
  );
}

export function CurveControl({ problem }: { problem?: Problem }) {
  const [source, change] = useExplore((scene) => scene.source);
  const key = source.two_predictors ? "surface" : "curve";
  return (
    <TextField
      label={source.two_predictors ? "True surface" : "True curve"}
      prefix="y ="
      value={source[key]}
      problem={problem?.field === "curve" ? problem : undefined}
      onChange={(text) => change({ source: { [key]: text } })}
    />
  );
}

export function EquationControl({ problem }: { problem?: Problem }) {
  const [equation, change] = useExplore((scene) => scene.equation);
  return (
    <TextField
      label="Equation to fit"
      prefix="y ="
      wraps
      value={equation}
      problem={problem?.field === "equation" ? problem : undefined}
      onChange={(equation) => change({ equation, start: null })}
    />
  );
}

export function NewSampleButton() {
  const [seed, change] = useExplore((scene) => scene.source.seed);
  const next = seed < Number.MAX_SAFE_INTEGER ? seed + 1 : 0;
  return (
    <button type="button" class="button" onClick={() => change({ source: { seed: next } })}>
      <Icon name="refresh" />
      New sample
    </button>
  );
}
