// Noticing the end of a worker, for which browsers have no event.
import type { Remote } from "comlink";
import type { Service } from "./worker.ts";

export interface Session {
  /** One call at a time. Rejects with `Ended` if the worker goes before the work is done. */
  call<Result>(work: (service: Remote<Service>) => Promise<Result>): Promise<Result>;
  end(): void;
}

export class Ended extends Error {
  override message = "The browser stopped the worker.";
}

const PATIENCE_MS = 2500;
// The first answer must wait for a megabyte of script to be read.
const FIRST_PATIENCE_MS = 20_000;

export async function supervise(worker: Worker, service: Remote<Service>): Promise<Session> {
  let ended = false;
  // One slot, not a race against one lasting promise, which would keep every reply alive.
  let interrupt = (_: Ended) => {};

  function end(): void {
    ended = true;
    worker.terminate();
    interrupt(new Ended());
  }

  function call<Result>(
    work: (service: Remote<Service>) => Promise<Result>,
    patience = PATIENCE_MS,
  ) {
    return new Promise<Result>((resolve, reject) => {
      if (ended) return reject(new Ended());
      interrupt = reject;
      // Where there are no locks, silence from an idle worker is the only sign of its death.
      let watchdog = setTimeout(() => {
        // A second, short wait lets in a reply that was held up behind a busy page.
        watchdog = setTimeout(() => ended || end(), patience / 10);
      }, patience);
      service.ping().then(() => clearTimeout(watchdog));
      work(service).then(resolve, reject);
    });
  }

  worker.onerror = end;
  // The worker holds a lock for as long as it lives, so we get that lock when it dies.
  const lifeline = `squarely-worker-${Math.random()}`;
  if (await call(() => service.hold(lifeline), FIRST_PATIENCE_MS)) {
    navigator.locks?.request(lifeline, end).catch(() => {});
  }
  return { call, end };
}
