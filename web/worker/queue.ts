import { type ReadonlySignal, signal } from "@preact/signals";

type Job<Resource, Result = void> = (resource: Resource) => Promise<Result>;

export interface Queue<Resource> {
  /** True from the moment there is work until its results have been painted. */
  busy: ReadonlySignal<boolean>;
  /** Run a job soon. A job that is already waiting keeps its place and runs only once. */
  add(job: Job<Resource>): void;
  remove(job: Job<Resource>): void;
  /** Add a job and wait for its result. Within another job, that wait would never end. */
  run<Result>(job: Job<Resource, Result>): Promise<Result>;
}

export function afterPaint(action: () => void): void {
  requestAnimationFrame(() => setTimeout(action));
}

/**
 * Jobs take turns with the resource, and read the scene when they start. So a burst of changes
 * costs one computation, of the newest scene, and replies cannot arrive out of order.
 */
export function createQueue<Resource>(resource: Resource): Queue<Resource> {
  const waiting = new Set<Job<Resource>>();
  const busy = signal(false);
  let running = false;

  async function drain(): Promise<void> {
    for (const job of waiting) {
      waiting.delete(job);
      await job(resource).catch(console.error);
    }
    running = false;
    afterPaint(() => {
      busy.value = running;
    });
  }

  function add(job: Job<Resource>): void {
    waiting.add(job);
    busy.value = true;
    if (!running) queueMicrotask(drain);
    running = true;
  }

  return {
    busy,
    add,
    remove: (job) => void waiting.delete(job),
    run: (job) => new Promise((resolve, reject) => add(() => job(resource).then(resolve, reject))),
  };
}
