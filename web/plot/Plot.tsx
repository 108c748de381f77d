/** Any figure, drawn to fill its box, with its legend, description and gestures. */
import type { JSX } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Angles, Figure, Figure3D } from "../generated/contract";
import { leastHeight, leftMargin, MARGIN } from "./Axes";
import { FIRST_ANGLES, turned } from "./camera";
import { Downloads } from "./Downloads";
import { draw } from "./drawing";
import type { Size } from "./frame";
import { Grips } from "./Grips";
import { type Actions, keyHint, useGestures } from "./gestures";
import { highlightedRow } from "./highlight";
import { keyed, SWATCH, swatch } from "./legend";
import { screenInk } from "./palette";
import { Tooltip } from "./Tooltip";
import "./plot.css";

/** The sizes assumed until the browser has measured, as at build time. */
const SHAPES = {
  main: { width: 640, height: 380 },
  strip: { width: 640, height: 100 },
  small: { width: 380, height: 220 },
};

export interface PlotProps extends Omit<Actions, "onTurn"> {
  figure: Figure | Figure3D;
  shape?: keyof typeof SHAPES;
  heading?: boolean;
  /** Plots with the same link light up the same row. */
  link?: string;
  /** Without these, a 3D plot keeps its turn to itself. */
  angles?: Angles;
  onAngles?(angles: Angles): void;
}

function useSize(assumed: Size) {
  const element = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState(assumed);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      if (width && height) setSize({ width, height });
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, size] as const;
}

export function Plot({ figure, shape = "main", heading, link, ...given }: PlotProps): JSX.Element {
  const [area, size] = useSize(SHAPES[shape]);
  const [ownAngles, setOwnAngles] = useState(FIRST_ANGLES);
  const { angles = ownAngles, onAngles = setOwnAngles, onPick, onFinish } = given;
  const drawing = useMemo(() => draw(figure, size, angles, screenInk), [figure, size, angles]);
  const flat = figure.kind === "flat";
  const actions: Actions = flat
    ? given
    : {
        onPick,
        onFinish,
        onTurn: (across, down) => onAngles(turned(angles, across, down)),
      };
  const row = highlightedRow(link);
  const { listeners, attention, remove } = useGestures(drawing, row, actions);
  const hint = keyHint(actions, drawing.spots.size > 0);
  const handles = flat ? figure.marks.find((mark) => mark.kind === "handles") : undefined;
  const keys = keyed(figure);
  const id = useId();
  const margins = [MARGIN.top, MARGIN.right, flat ? MARGIN.bottom : 0, leftMargin(figure)];
  return (
    <figure
      class={`plot plot-${flat ? shape : "solid"}`}
      style={{ minHeight: `var(--least-height, ${leastHeight(figure) + 80}px)` }}
      onFocusOut={onFinish}
    >
      {heading && <figcaption>{figure.title}</figcaption>}
      {keys.length > 0 && (
        <ul class="plot-legend" aria-label="Legend">
          {keys.map((mark) => (
            <li key={mark.label}>
              <svg {...SWATCH} aria-hidden="true">
                {swatch(mark, screenInk)}
              </svg>
              <span>{mark.label}</span>
            </li>
          ))}
        </ul>
      )}
      <div class="plot-area" ref={area} style={{ margin: `${margins.join("px ")}px` }}>
        {/* biome-ignore lint/a11y/useAriaPropsSupportedByRole: both roles take a label. */}
        <div
          class="plot-paper"
          role={hint ? "application" : "img"}
          tabIndex={hint ? 0 : undefined}
          aria-label={figure.title}
          aria-describedby={`${id}-description ${id}-keys`}
          data-adds={Boolean(actions.onAdd)}
          data-moves={Boolean(actions.onMove)}
          data-picks={Boolean(actions.onPick)}
          {...listeners}
        >
          <svg width="100%" height="100%" aria-hidden="true">
            {drawing.svg}
          </svg>
        </div>
        <p class="plot-hint" id={`${id}-keys`}>
          {hint}
        </p>
        <Tooltip
          drawing={drawing}
          row={row}
          attention={attention}
          onDelete={actions.onDelete && remove}
        />
        {handles && actions.onHandle && (
          <Grips mark={handles} frame={drawing.frame} onHandle={actions.onHandle} />
        )}
      </div>
      <p class="plot-description" id={`${id}-description`} hidden>
        {figure.description}
      </p>
      <Downloads figure={figure} angles={angles} />
    </figure>
  );
}
