/** The drawing of a figure with two axes. */
import type { JSX } from "preact";
import { Axes, type FlatProps } from "./Axes";
import type { Mark } from "./figure";
import type { Frame } from "./frame";
import { band } from "./marks/band";
import { bars } from "./marks/bars";
import { bundle } from "./marks/bundle";
import { caption } from "./marks/caption";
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
    case "caption":
      return caption(mark, frame);
  }
}

/** These are placed in percent, over the rest, and are neither stretched nor clipped. */
const ANNOTATIONS = new Set<Mark["kind"]>(["rule", "labels", "handles", "caption"]);

/** Points with error bars are as small as in such a crowd, or they would hide short bars. */
const BARRED_CROWD = 250;

export function Flat({ figure, frame, pane }: FlatProps): JSX.Element {
  // All observations get one size of dot, however they are split into series.
  const count = figure.marks.reduce(
    (sum, mark) => sum + (mark.kind === "points" ? mark.x.length : 0),
    0,
  );
  const barred = figure.marks.some((mark) => mark.kind === "segments" && mark.capped);
  const crowd = Math.max(count, barred ? BARRED_CROWD : 0);
  const layer = (annotations: boolean) =>
    figure.marks.map(
      (mark) => ANNOTATIONS.has(mark.kind) === annotations && shape(mark, frame, crowd),
    );
  return (
    <>
      <Axes figure={figure} frame={frame} pane={pane} />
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
