/** Switching the student's own line on and off. */
import {
  type Axis,
  DEFAULT_SCENE,
  type ExploreScene,
  type Figure,
  type Layers,
} from "../generated/contract";
import type { Patch } from "../state/patch";

const DEGREE = 1;
const LAYERS: Partial<Layers> = { fit: false, truth: false, residuals: "squares" };

/** A level line across the middle of the plot, with the answer hidden. */
export function withGuess({ degree, show }: ExploreScene, { x, y }: Figure): Patch<ExploreScene> {
  const at = ({ domain: [low, high] }: Axis, share: number) => low * (1 - share) + high * share;
  const guess = { start: { x: at(x, 0.2), y: at(y, 0.5) }, end: { x: at(x, 0.8), y: at(y, 0.5) } };
  return { guess, before_guess: { degree, show }, degree: DEGREE, show: LAYERS };
}

/** What the line changed is restored, unless the student has set it since. */
export function withoutGuess({ degree, show, before_guess }: ExploreScene): Patch<ExploreScene> {
  const before = before_guess ?? { degree, show: DEFAULT_SCENE.explore.show };
  const untouched = (Object.keys(LAYERS) as (keyof Layers)[]).filter(
    (layer) => show[layer] === LAYERS[layer],
  );
  return {
    guess: null,
    before_guess: null,
    degree: degree === DEGREE ? before.degree : degree,
    show: Object.fromEntries(untouched.map((layer) => [layer, before.show[layer]])),
  };
}
