import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";

const MOST_STEPS = 200;

/** A run of changes that undo treats as one. Axes hold still during a drag. */
export type Gesture = "drag" | "turn" | "typing" | "keys";

export interface History<T> {
  present: ReadonlySignal<T>;
  gesture: ReadonlySignal<Gesture | null>;
  canUndo: ReadonlySignal<boolean>;
  canRedo: ReadonlySignal<boolean>;
  /** Make a step. Outside `extend` it is one of its own, and ends any gesture. */
  record(next: T): void;
  /** Change the present without making a step of it. */
  amend(next: T): void;
  /** What `change` records joins the last step, if that is of the same gesture by the same owner. */
  extend(owner: unknown, gesture: Gesture, change: () => void): void;
  end(owner: unknown): void;
  /** End a gesture as if it had never begun. False if it had recorded nothing. */
  cancel(owner: unknown): boolean;
  undo(): void;
  redo(): void;
}

/** `restored` gives what undo or redo shows, from the step that it goes to and the one it leaves. */
export function createHistory<T>(first: T, restored = (target: T, _left: T) => target): History<T> {
  const present = signal(first);
  const past = signal<T[]>([]);
  const future = signal<T[]>([]);
  const active = signal<{ owner: unknown; gesture: Gesture } | null>(null);
  /** All as it was before the active gesture made its step. */
  let before: [T[], T, T[]] | null = null;
  let extending = false;

  function setActive(next: typeof active.value): void {
    before = null;
    active.value = next;
  }

  function travel(from: typeof past, to: typeof past): void {
    const target = from.peek().at(-1);
    if (target === undefined) return;
    batch(() => {
      setActive(null);
      from.value = from.peek().slice(0, -1);
      to.value = [...to.peek(), present.peek()];
      present.value = restored(target, present.peek());
    });
  }

  return {
    present,
    gesture: computed(() => active.value?.gesture ?? null),
    canUndo: computed(() => past.value.length > 0),
    canRedo: computed(() => future.value.length > 0),
    record(next) {
      if (next === present.peek()) return;
      batch(() => {
        if (!extending) setActive(null);
        if (!before) {
          if (extending) before = [past.peek(), present.peek(), future.peek()];
          past.value = [...past.peek().slice(1 - MOST_STEPS), present.peek()];
          future.value = [];
        }
        present.value = next;
      });
    },
    amend(next) {
      present.value = next;
    },
    extend(owner, gesture, change) {
      batch(() => {
        const now = active.peek();
        if (!now || now.owner !== owner || now.gesture !== gesture) setActive({ owner, gesture });
        extending = true;
        try {
          change();
        } finally {
          extending = false;
        }
      });
    },
    end(owner) {
      if (active.peek()?.owner === owner) setActive(null);
    },
    cancel(owner) {
      const earlier = active.peek()?.owner === owner && before;
      if (!earlier) return false;
      batch(() => {
        setActive(null);
        [past.value, present.value, future.value] = earlier;
      });
      return true;
    },
    undo: () => travel(past, future),
    redo: () => travel(future, past),
  };
}
