/** The drawing of a figure with two axes. */
import type { JSX } from "preact";
import type { Figure } from "../generated/contract";
import { Axes } from "./Axes";
import type { Mark } from "./figure";
import type { Frame } from "./frame";
import { band } from "./marks/band";
import { bars } from "./marks/bars";
import { bundle } from "./marks/bundle";
import { density } from "./marks/density";
import { handles } from "./marks/handles";
import { labels } from "./marks/labels";
import { line } from "./marks/line";
import { points } from "./marks/points";
import { rule } from "./marks/rule";
import { segments } from "./marks/segments";
import { squares } from "./marks/squares";

function shape(mark: Mark, frame: Frame, crowd: number): JSX.Element | null {
  switch (mark.kind) {
    case "points":
      return points(mark, frame, mark.rows ? crowd : undefined);
    case "density":
      return density(mark, frame);
    case "line":
      return line(mark, frame);
    case "bundle":
      return bundle(mark, frame);
    case "band":
      return band(mark, frame);
    case "segments":
      return segments(mark, frame);
    case "squares":
      return squares(mark, frame);
    case "bars":
      return bars(mark, frame);
    case "rule":
      return rule(mark, frame);
    case "labels":
      return labels(mark, frame);
    case "handles":
      return handles(mark, frame);
  }
}

/** These are placed in percent, over the rest, and are neither stretched nor clipped. */
const ANNOTATIONS = new Set<Mark["kind"]>(["rule", "labels", "handles"]);

export function Flat({ figure, frame }: { figure: Figure; frame: Frame }): JSX.Element {
  // All observations get one size of dot, however they are split into series.
  const crowd = figure.marks.reduce(
    (sum, mark) => sum + (mark.kind === "points" ? mark.x.length : 0),
    0,
  );
  const layer = (annotations: boolean) =>
    figure.marks.map(
      (mark) => ANNOTATIONS.has(mark.kind) === annotations && shape(mark, frame, crowd),
    );
  return (
    <>
      <Axes figure={figure} frame={frame} />
      <svg
        viewBox={`0 0 ${frame.width} ${frame.height}`}
        preserveAspectRatio="none"
        overflow="hidden"
        aria-hidden="true"
      >
        {layer(false)}
      </svg>
      {layer(true)}
    </>
  );
}
