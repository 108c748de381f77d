/** What a pointer or a key does in a plot. Mouse, touch and keyboard end in the same actions. */
import { type Signal, useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Drawing } from "./drawing";
import { clamp, type Frame, type Pixel } from "./frame";
import type { Spot } from "./spots";

export interface Actions {
  onPick?: ((row: number) => void) | undefined;
  /** Gives the row of the new point. */
  onAdd?: ((x: number, y: number) => number) | undefined;
  /** `done` is false while a drag goes on, and true at its end. */
  onMove?: ((row: number, x: number, y: number, done: boolean) => void) | undefined;
  onDelete?: ((row: number) => void) | undefined;
  onHandle?: ((index: number, x: number, y: number, done: boolean) => void) | undefined;
  onTurn?: ((across: number, down: number) => void) | undefined;
  /** The pointer was lifted or the focus left, so what comes next is another gesture. */
  onFinish?: (() => void) | undefined;
}

/** "hovered" shows a tooltip; "held" keeps it, with its button, after a tap or a key. */
export type Attention = "none" | "hovered" | "held";

interface Press {
  start: Pixel;
  last: Pixel;
  spot: Spot | null;
  grabbed: boolean;
  moved: boolean;
  /** It is the second of a double click or tap. */
  repeated: boolean;
  /** It came while a tooltip was open. */
  dismissing: boolean;
}

const REACH = { mouse: 12, touch: 20 };
const SLIP = 4;
const DOUBLE_TAP_MS = 350;
const TOOLTIPS = ".plot-tooltip, [role=tooltip]:not([hidden])";
const KEY_STEP = 8;
/** In a bigger crowd a finger must tap a point before dragging it, or the page could never scroll. */
const MOST_GRABBED_AT_ONCE = 200;
export const ARROWS: Record<string, Pixel> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function pixelOf(event: MouseEvent, area: Element): Pixel {
  const box = area.getBoundingClientRect();
  // Slide decks scale their content.
  const zoom = box.width / area.clientWidth;
  return [(event.clientX - box.left) / zoom, (event.clientY - box.top) / zoom];
}

export function valuesAt(frame: Frame, [left, top]: Pixel): [number, number] {
  return [frame.x.invert(clamp(left, 0, frame.width)), frame.y.invert(clamp(top, 0, frame.height))];
}

/** Where an arrow key takes something. Quick presses add up, though the figure lags behind them. */
export function useNudge(): (event: KeyboardEvent, what: number, from: Pixel) => Pixel | null {
  const last = useRef<{ what: number; to: Pixel; time: number } | null>(null);
  return (event, what, from) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return null;
    const recent = last.current?.what === what && event.timeStamp - last.current.time < 300;
    const [left, top] = recent && last.current ? last.current.to : from;
    const to: Pixel = [left + arrow[0] * KEY_STEP, top + arrow[1] * KEY_STEP];
    last.current = { what, to, time: event.timeStamp };
    return to;
  };
}

export function useGestures(
  { frame, spots }: Drawing,
  row: Signal<number | null>,
  actions: Actions,
) {
  const attention = useSignal<Attention>("none");
  const press = useRef<Press | null>(null);
  const clicksOnPoints = useRef(0);
  const lastTap = useRef({ time: -Infinity, place: [0, 0] as Pixel });
  const nudge = useNudge();

  function attend(spot: Spot | null, how: Attention): void {
    row.value = spot?.row ?? null;
    attention.value = spot ? how : "none";
  }

  function remove(target: number): void {
    actions.onDelete?.(target);
    attend(null, "none");
  }

  function locate(event: MouseEvent): Pixel {
    return pixelOf(event, event.currentTarget as Element);
  }

  function drag({ spot, start, last }: Press, done: boolean): void {
    if (!spot) return;
    const to: Pixel = [spot.left + last[0] - start[0], spot.top + last[1] - start[1]];
    actions.onMove?.(spot.row, ...valuesAt(frame, to), done);
  }

  function release(event: PointerEvent): void {
    const ended = press.current;
    press.current = null;
    if (ended?.moved && ended.grabbed) drag(ended, true);
    actions.onFinish?.();
    if (!ended || ended.moved || event.type === "pointercancel") return;
    attend(ended.spot, actions.onDelete || event.pointerType !== "mouse" ? "held" : "hovered");
    clicksOnPoints.current = ended.spot ? clicksOnPoints.current + 1 : 0;
    lastTap.current = { time: event.timeStamp, place: ended.start };
    if (ended.repeated) return;
    if (ended.spot) actions.onPick?.(ended.spot.row);
    else if (!ended.dismissing) actions.onAdd?.(...valuesAt(frame, ended.start));
  }

  function onKey(event: KeyboardEvent): boolean {
    const spot = spots.find(row.value);
    const arrow = ARROWS[event.key];
    if (arrow && actions.onTurn && !event.shiftKey) {
      actions.onTurn(arrow[0] * KEY_STEP, arrow[1] * KEY_STEP);
    } else if (arrow && event.shiftKey && row.value !== null && actions.onMove) {
      // A point that has only just been added may not be drawn yet.
      const to = spot && nudge(event, spot.row, [spot.left, spot.top]);
      if (to) actions.onMove(spot.row, ...valuesAt(frame, to), true);
    } else if (arrow?.[0]) attend(spots.beside(spot, arrow[0]) ?? spot, "held");
    else if (event.key === "Home") attend(spots.beside(null, 1), "held");
    else if (event.key === "End") attend(spots.beside(null, -1), "held");
    else if (event.key === "Escape" && spot) attend(null, "none");
    else if (["Delete", "Backspace"].includes(event.key) && spot) remove(spot.row);
    else if (["Enter", " "].includes(event.key) && spot && actions.onPick) actions.onPick(spot.row);
    else if (event.key === "Enter" && actions.onAdd) {
      const middle: Pixel = [frame.width / 2, frame.height / 2];
      const place: Pixel = spot ? [spot.left + KEY_STEP, spot.top] : middle;
      row.value = actions.onAdd(...valuesAt(frame, place));
      attention.value = "held";
    } else return false;
    return true;
  }

  const listeners = {
    onPointerDown(event: PointerEvent): void {
      if (event.button !== 0 || !event.isPrimary) return;
      const start = locate(event);
      const touch = event.pointerType === "touch";
      const spot = spots.nearest(...start, touch ? REACH.touch : REACH.mouse);
      const within = !touch || spots.size <= MOST_GRABBED_AT_ONCE || spot?.row === row.value;
      const grabbed = Boolean(spot && actions.onMove && within);
      const { time, place } = lastTap.current;
      const near = Math.hypot(start[0] - place[0], start[1] - place[1]) < REACH.touch;
      const repeated = touch && near && event.timeStamp - time < DOUBLE_TAP_MS;
      const paper = event.currentTarget as Element;
      const dismissing = (paper.getRootNode() as ParentNode).querySelector(TOOLTIPS) !== null;
      press.current = { start, last: start, spot, grabbed, moved: false, repeated, dismissing };
      actions.onFinish?.();
      paper.setPointerCapture(event.pointerId);
    },
    // Pointer events do not count clicks.
    onMouseDown(event: MouseEvent): void {
      if (press.current && event.detail > 1) press.current.repeated = true;
    },
    // Only a finger that lands on a point keeps the page from scrolling.
    onTouchStart(event: TouchEvent): void {
      if (press.current?.grabbed) event.preventDefault();
    },
    onPointerMove(event: PointerEvent): void {
      const [left, top] = locate(event);
      const held = press.current;
      if (!held) {
        const spot = spots.nearest(left, top, REACH.mouse);
        const staying = attention.value === "held" && (!spot || spot.row === row.value);
        if (!staying) attend(spot, "hovered");
        return;
      }
      held.moved ||= Math.hypot(left - held.start[0], top - held.start[1]) > SLIP;
      if (!held.moved || !event.isPrimary) return;
      actions.onTurn?.(left - held.last[0], top - held.last[1]);
      held.last = [left, top];
      if (!held.grabbed) return;
      attend(held.spot, "none");
      drag(held, false);
    },
    onPointerUp: release,
    onPointerCancel: release,
    onPointerLeave(): void {
      if (attention.value !== "held") attend(null, "none");
    },
    onDblClick(): void {
      // A double click on empty paper has just added this point, and should keep it.
      if (row.value !== null && clicksOnPoints.current >= 2) remove(row.value);
    },
    onKeyDown(event: KeyboardEvent): void {
      if (!(event.ctrlKey || event.metaKey || event.altKey) && onKey(event)) event.preventDefault();
    },
    onBlur(): void {
      if (attention.value === "held") attend(null, "none");
    },
  };
  return { listeners, attention, remove };
}

/** The keys that work in this plot, for the hint shown on focus. */
export function keyHint(actions: Actions, hasRows: boolean): string {
  const hints = [
    actions.onTurn && "Arrows turn the plot",
    hasRows && `${actions.onTurn ? "Shift + " : ""}← → choose a point`,
    actions.onMove && "Shift + arrows move it",
    actions.onDelete && "Delete removes it",
    actions.onPick ? "Enter selects it" : actions.onAdd && "Enter adds one",
  ];
  return hints.filter(Boolean).join(" · ");
}
