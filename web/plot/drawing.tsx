/** Any figure as SVG, with what is needed to find its rows. The page and exports both start here. */
import type { JSX } from "preact";
import type { Angles } from "../generated/contract";
import { camera } from "./camera";
import { Flat } from "./Flat";
import { type Frame, frameOf, pixelFrame } from "./frame";
import type { Pane } from "./layout";
import type { Ink } from "./palette";
import { Solid } from "./Solid";
import { flatSpots, type Spots, solidSpots } from "./spots";

export interface Drawing {
  frame: Frame;
  svg: JSX.Element;
  spots: Spots;
}

export function draw(pane: Pane, angles: Angles, ink: Ink): Drawing {
  const { figure, width, height } = pane;
  const size = { width, height };
  if (figure.kind === "flat") {
    const frame = frameOf(figure, size, ink);
    return {
      frame,
      svg: <Flat figure={figure} frame={frame} pane={pane} />,
      spots: flatSpots(figure, frame),
    };
  }
  const frame = pixelFrame(size, ink);
  const view = camera(figure, size, angles);
  const svg = <Solid figure={figure} frame={frame} view={view} />;
  return { frame, svg, spots: solidSpots(figure, frame, view) };
}
