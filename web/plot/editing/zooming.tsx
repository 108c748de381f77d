/** Zooming and panning. It is a mode, so that no scroll, thumb or click is ever taken by surprise. */
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Axis, Figure } from "../../generated/contract";
import { useGesture } from "../../state/gesture";
import { clamp, type Pixel } from "../frame";
import { ARROWS } from "../gestures";
import type { AxisChange, Settings } from "./settings";
import { moved } from "./view";

const MIDDLE: Pixel = [0.5, 0.5];
const STEP = 1.5;
const KEY_SHARE = 0.1;
const FACTORS: Record<string, number> = { "+": STEP, "=": STEP, "-": 1 / STEP, "−": 1 / STEP };

interface Props {
  figure: Figure;
  settings: Settings;
  onDone(): void;
}

function move({ figure, settings }: Props, from: Pixel, to: Pixel, factor: number): void {
  const changes = [figure.x, figure.y].flatMap((axis, side): [Axis, AxisChange][] => {
    const step = { from: from[side] ?? 0, to: to[side] ?? 0, factor };
    if (axis.kind === "category" || (factor === 1 && step.from === step.to)) return [];
    // The scene is ahead of the figure, so quick moves add up.
    const { low, high, log } = settings.of(axis);
    const asked = low !== null && high !== null && !axis.problem;
    const ends = moved({ ...axis, domain: asked ? [low, high] : axis.domain }, step);
    // A log scale that was refused must not spring up once zero is out of view.
    return ends ? [[axis, { low: ends[0], high: ends[1], log: axis.problem ? null : log }]] : [];
  });
  settings.setAxes(...changes);
}

export function ZoomBar(props: Props): JSX.Element {
  const buttons: [string, string, () => void][] = [
    ["+", "Zoom in", () => move(props, MIDDLE, MIDDLE, STEP)],
    ["−", "Zoom out", () => move(props, MIDDLE, MIDDLE, 1 / STEP)],
    ["Reset view", "Reset view", props.settings.resetView],
    ["Done", "Done", props.onDone],
  ];
  return (
    <div class="plot-menu plot-zoom-bar">
      <p>
        Drag to pan; scroll or pinch to zoom.<span> Keys: arrows, + and −, 0 resets.</span>
      </p>
      {buttons.map(([text, name, act]) => (
        <button key={name} type="button" class="button" aria-label={name} onClick={act}>
          {text}
        </button>
      ))}
    </div>
  );
}

/** Lies over the plot, and takes all its gestures. */
export function ZoomLayer(props: Props): JSX.Element {
  const gesture = useGesture();
  const layer = useRef<HTMLDivElement>(null);
  const fingers = useRef(new Map<number, Pixel>()).current;
  useLayoutEffect(() => layer.current?.focus(), []);

  function share([left, top]: Pixel): Pixel {
    const box = (layer.current as Element).getBoundingClientRect();
    return [(left - box.left) / box.width, (box.bottom - top) / box.height];
  }

  /** The place between the first two fingers, and how far apart they are. */
  function hold(): [Pixel, number] {
    const [one = MIDDLE, other = one] = fingers.values();
    const apart = Math.hypot(one[0] - other[0], one[1] - other[1]);
    return [share([(one[0] + other[0]) / 2, (one[1] + other[1]) / 2]), Math.max(apart, 10)];
  }

  function lift(event: PointerEvent): void {
    fingers.delete(event.pointerId);
    if (!fingers.size) gesture.end();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [across, down] = ARROWS[event.key] ?? [0, 0];
    const factor = FACTORS[event.key];
    const from: Pixel = [0.5 + across * KEY_SHARE, 0.5 - down * KEY_SHARE];
    if (across || down || factor)
      gesture.extend("keys", () => move(props, from, MIDDLE, factor ?? 1));
    else if (event.key === "0") props.settings.resetView();
    else if (event.key === "Escape") props.onDone();
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={layer}
      class="plot-zoom"
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it is worked by keys.
      tabIndex={0}
      aria-label="Zoom and pan: arrows pan, plus and minus zoom, 0 resets, Escape ends"
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        if (!fingers.size) gesture.end();
        event.currentTarget.setPointerCapture(event.pointerId);
        fingers.set(event.pointerId, [event.clientX, event.clientY]);
      }}
      onPointerMove={(event) => {
        if (!fingers.has(event.pointerId)) return;
        const [from, before] = hold();
        fingers.set(event.pointerId, [event.clientX, event.clientY]);
        const [to, after] = hold();
        gesture.extend("turn", () => move(props, from, to, after / before));
      }}
      onPointerUp={lift}
      onPointerCancel={lift}
      onWheel={(event) => {
        event.preventDefault();
        const place = share([event.clientX, event.clientY]);
        // A wheel may count lines, and a touchpad's pinch comes as small steps with Ctrl.
        const turn = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 4 : 1);
        const factor = Math.exp(clamp(-turn / 400, -0.4, 0.4));
        gesture.extend("turn", () => move(props, place, place, factor));
      }}
      onKeyDown={onKeyDown}
      onBlur={gesture.end}
    />
  );
}
