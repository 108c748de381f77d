/** The controls that an author can offer to readers. Snippets name them, so the keys never change. */
import type { JSX } from "preact";
import { Toggle } from "../controls/choices";
import {
  CountControl,
  CurveControl,
  DegreeControl,
  EquationControl,
  NewSampleButton,
  NoiseControl,
} from "../explore/mainControls";
import { hasEquation, useExplore } from "../explore/state";
import type { Exhibit, Scene } from "../generated/contract";
import { modelView } from "../state/inputs";
import { useScene, useStore } from "../state/store";

interface Control {
  title: string;
  suits(scene: Scene, plot: string): boolean;
  /** A control takes a row of its own, or a place in the footer, or acts on the plot itself. */
  Row?: (props: { exhibit: Exhibit | undefined }) => JSX.Element;
  Button?: () => JSX.Element;
  /** Tells readers of a control that they cannot see. */
  hint?: string;
}

function layerToggle(layer: "truth" | "fit", label: string): () => JSX.Element {
  return () => {
    const [shown, change] = useExplore((scene) => scene.show[layer]);
    return (
      <Toggle label={label} checked={shown} onChange={(on) => change({ show: { [layer]: on } })} />
    );
  };
}

function BandsControl({ exhibit }: { exhibit: Exhibit | undefined }) {
  const { patch } = useStore();
  const { confidence, prediction } = useScene(({ data }) => data.show);
  const drawn = Boolean(exhibit?.figure.marks.some(({ label }) => /^[\d.]+% /.test(label)));
  const shown = (confidence ?? drawn) || (prediction ?? drawn);
  const change = (on: boolean) => patch({ data: { show: { confidence: on, prediction: on } } });
  return <Toggle label="Show the bands" checked={shown} onChange={change} />;
}

const generated = (scene: Scene) => modelView(scene) === "explore";
const curved = (scene: Scene) => generated(scene) && !scene.explore.source.two_predictors;
const byEquation = (scene: Scene) => generated(scene) && hasEquation(scene.explore);
const byDegree = (scene: Scene) => curved(scene) && !byEquation(scene);
const onCurve = (scene: Scene, plot: string) => curved(scene) && plot === "fit";
const onLoadedFit = (scene: Scene, plot: string) => !generated(scene) && plot === "fit";

export const CONTROLS = new Map<string, Control>([
  ["degree", { title: "Degree of the fit", suits: byDegree, Row: DegreeControl }],
  ["equation", { title: "Typing an equation", suits: byEquation, Row: () => <EquationControl /> }],
  ["noise", { title: "Noise", suits: generated, Row: NoiseControl }],
  ["n", { title: "Number of points", suits: generated, Row: CountControl }],
  ["curve", { title: "Typing a curve", suits: generated, Row: () => <CurveControl /> }],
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
  ["drag", { title: "Dragging points", suits: onCurve, hint: "Drag a point." }],
  [
    "start",
    {
      title: "Dragging the start",
      suits: (scene, plot) => byEquation(scene) && plot === "descent",
      hint: "Drag the ring.",
    },
  ],
  ["bands", { title: "Hiding the bands", suits: onLoadedFit, Row: BandsControl }],
  [
    "exclude",
    {
      title: "Excluding rows by click",
      suits: (scene) => !generated(scene),
      hint: "Click a point to exclude it.",
    },
  ],
]);

/** The same at every width, so that a snippet can reserve it before any script has run. */
export function heightFor(controls: string[]): number {
  return 440 + 38 * controls.filter((name) => CONTROLS.get(name)?.Row).length;
}
