import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";

const MOST_STEPS = 200;

/** A run of changes that undo treats as one. Axes hold still during a drag. */
export type Gesture = "drag" | "typing";

export interface History<T> {
  present: ReadonlySignal<T>;
  gesture: ReadonlySignal<Gesture | null>;
  canUndo: ReadonlySignal<boolean>;
  canRedo: ReadonlySignal<boolean>;
  record(next: T): void;
  /** Change the present without making a step of it. */
  amend(next: T): void;
  /** May be called again and again while the gesture lasts. */
  begin(gesture: Gesture): void;
  end(): void;
  undo(): void;
  redo(): void;
}

export function createHistory<T>(first: T): History<T> {
  const present = signal(first);
  const past = signal<T[]>([]);
  const future = signal<T[]>([]);
  const gesture = signal<Gesture | null>(null);
  let gestureRecorded = false;

  function setGesture(next: Gesture | null): void {
    if (next !== gesture.peek()) gestureRecorded = false;
    gesture.value = next;
  }

  function travel(from: typeof past, to: typeof past): void {
    const target = from.peek().at(-1);
    if (target === undefined) return;
    batch(() => {
      setGesture(null);
      from.value = from.peek().slice(0, -1);
      to.value = [...to.peek(), present.peek()];
      present.value = target;
    });
  }

  return {
    present,
    gesture,
    canUndo: computed(() => past.value.length > 0),
    canRedo: computed(() => future.value.length > 0),
    record(next) {
      if (next === present.peek()) return;
      batch(() => {
        if (!gestureRecorded) {
          past.value = [...past.peek().slice(1 - MOST_STEPS), present.peek()];
          future.value = [];
        }
        gestureRecorded = gesture.peek() !== null;
        present.value = next;
      });
    },
    amend(next) {
      present.value = next;
    },
    begin: setGesture,
    end: () => setGesture(null),
    undo: () => travel(past, future),
    redo: () => travel(future, past),
  };
}
