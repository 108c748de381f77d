import { type Options, Segmented, Toggle } from "../controls/choices";
import type { Axis, Figure, Guess, Layers } from "../generated/contract";
import { useExplore } from "./state";

const RESIDUALS: Options<Layers["residuals"]> = [
  ["none", "Hidden"],
  ["segments", "Segments"],
  ["squares", "Squares"],
];

/** A level line across the middle of the plot. */
function firstGuess({ x, y }: Figure): Guess {
  const at = ({ domain: [low, high] }: Axis, share: number) => low * (1 - share) + high * share;
  return { start: { x: at(x, 0.2), y: at(y, 0.5) }, end: { x: at(x, 0.8), y: at(y, 0.5) } };
}

/** What the flat plot shows. */
export function LayerSettings({ figure }: { figure: Figure }) {
  const [show, change] = useExplore((scene) => scene.show);
  const [guessing] = useExplore((scene) => scene.guess !== null);

  function guess(wanted: boolean): void {
    if (wanted)
      change({
        guess: firstGuess(figure),
        degree: 1,
        show: { fit: false, truth: false, residuals: "squares" },
      });
    else change({ guess: null, show: { fit: true, truth: true, residuals: "none" } });
  }

  return (
    <>
      <Toggle
        label="Show the true curve"
        checked={show.truth}
        onChange={(truth) => change({ show: { truth } })}
      />
      <Toggle
        label="95% confidence band"
        checked={show.confidence}
        onChange={(confidence) => change({ show: { confidence } })}
      />
      <Toggle
        label="95% prediction band"
        checked={show.prediction}
        onChange={(prediction) => change({ show: { prediction } })}
      />
      <Toggle label="Try a line of your own" checked={guessing} onChange={guess} />
      <Segmented
        label="Residuals on the plot"
        options={RESIDUALS}
        value={show.residuals}
        onChange={(residuals) => change({ show: { residuals } })}
      />
    </>
  );
}
