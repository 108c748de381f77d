/** The controls that an author can offer to readers. Snippets name them, so the keys never change. */
import type { ComponentType } from "preact";
import { Toggle } from "../controls/choices";
import {
  CountControl,
  CurveControl,
  DegreeControl,
  NewSampleButton,
  NoiseControl,
} from "../explore/mainControls";
import { useExplore } from "../explore/state";
import type { Scene } from "../generated/contract";
import { subjectOf } from "../share/privacy";

interface Control {
  title: string;
  suits(scene: Scene, plot: string): boolean;
  /** A control takes a row of its own, or a place in the footer, or acts on the plot itself. */
  Row?: ComponentType;
  Button?: ComponentType;
}

function layerToggle(layer: "truth" | "fit", label: string): ComponentType {
  return () => {
    const [shown, change] = useExplore((scene) => scene.show[layer]);
    return (
      <Toggle label={label} checked={shown} onChange={(on) => change({ show: { [layer]: on } })} />
    );
  };
}

const generated = (scene: Scene) => subjectOf(scene) === "explore";
const curved = (scene: Scene) => generated(scene) && !scene.explore.source.two_predictors;
const onCurve = (scene: Scene, plot: string) => curved(scene) && plot === "fit";

export const CONTROLS = new Map<string, Control>([
  ["degree", { title: "Degree of the fit", suits: curved, Row: DegreeControl }],
  ["noise", { title: "Noise", suits: generated, Row: NoiseControl }],
  ["n", { title: "Number of points", suits: generated, Row: CountControl }],
  ["curve", { title: "Typing a curve", suits: generated, Row: CurveControl }],
  [
    "truth",
    {
      title: "Hiding the true curve",
      suits: onCurve,
      Row: layerToggle("truth", "Show the true curve"),
    },
  ],
  [
    "best",
    { title: "Hiding the fit", suits: onCurve, Row: layerToggle("fit", "Show the best fit") },
  ],
  ["sample", { title: "New sample", suits: generated, Button: NewSampleButton }],
  ["drag", { title: "Dragging points", suits: onCurve }],
]);

/** The same at every width, so that a snippet can reserve it before any script has run. */
export function heightFor(controls: string[]): number {
  return 440 + 38 * controls.filter((name) => CONTROLS.get(name)?.Row).length;
}
