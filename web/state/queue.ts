import { type ReadonlySignal, signal } from "@preact/signals";

export interface Queue {
  /** True from the moment there is work until its results have been painted. */
  busy: ReadonlySignal<boolean>;
  /** Run a job soon. A job that is already waiting keeps its place and runs only once. */
  add(job: () => Promise<void>): void;
  remove(job: () => Promise<void>): void;
}

export function afterPaint(action: () => void): void {
  requestAnimationFrame(() => setTimeout(action));
}

/**
 * Jobs run one at a time and read the scene when they start. So a burst of changes costs one
 * computation, of the newest scene, and replies cannot arrive out of order.
 */
export function createQueue(): Queue {
  const waiting = new Set<() => Promise<void>>();
  const busy = signal(false);
  let running = false;

  async function drain(): Promise<void> {
    try {
      for (const job of waiting) {
        waiting.delete(job);
        await job();
      }
    } finally {
      running = false;
      afterPaint(() => {
        busy.value = running;
      });
    }
  }

  return {
    busy,
    add(job) {
      waiting.add(job);
      busy.value = true;
      if (!running) queueMicrotask(drain);
      running = true;
    },
    remove(job) {
      waiting.delete(job);
    },
  };
}
