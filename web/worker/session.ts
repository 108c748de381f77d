// The life of one worker, from its start to its end, however that comes.
import { type Remote, wrap } from "comlink";
import { distrustAssets, loadAssets } from "./assets.ts";
import { inflate } from "./inflate.ts";
import type { Service } from "./worker.ts";

export interface Session {
  /** Rejects with `Ended` if the worker goes before the work is done. */
  call<Result>(work: (service: Remote<Service>) => Promise<Result>): Promise<Result>;
  end(): void;
}

export class Ended extends Error {}

const NEEDED_TO_START = ["worker", "wasm", "core", "squarely"];
const DOWNLOAD_SHARE = 0.9;
const PATIENCE_MS = 2500;

// A worker must come from the page's own origin, and our code may not. So this stub fetches it.
const STUB = `onmessage = ({ data }) => {
  onmessage = null;
  import(URL.createObjectURL(data)).then(() => postMessage(""), (error) => postMessage("" + error));
};`;

export async function startSession(report: (progress: number) => void): Promise<Session> {
  if (typeof WebAssembly === "undefined") throw new Error("This browser has WebAssembly off.");
  const assets = await loadAssets(NEEDED_TO_START, (part) => report(part * DOWNLOAD_SHARE));
  if (assets === "moved") return startSession(report);
  report(DOWNLOAD_SHARE);
  return launch(assets as [Blob, Blob, ...Blob[]]).catch((error) => {
    distrustAssets();
    throw error;
  });
}

async function launch([code, wasm, ...packs]: [Blob, Blob, ...Blob[]]): Promise<Session> {
  const worker = await spawn(await inflate(code, "text/javascript").blob());
  const service = wrap<Service>(worker);
  const lifeline = `squarely-worker-${Math.random()}`;
  try {
    await service.start(wasm, packs, lifeline);
  } catch (error) {
    worker.terminate();
    throw error;
  }
  return supervise(worker, service, lifeline);
}

function spawn(code: Blob): Promise<Worker> {
  // From file://, Chromium refuses a module worker at a blob: address but takes a data: one.
  const address =
    self.origin === "null"
      ? `data:text/javascript,${encodeURIComponent(STUB)}`
      : URL.createObjectURL(new Blob([STUB], { type: "text/javascript" }));
  const worker = new Worker(address, { type: "module", name: "squarely" });
  worker.postMessage(code);
  return new Promise<Worker>((resolve, reject) => {
    const fail = (reason: string) => {
      worker.terminate();
      reject(new Error(reason));
    };
    worker.onerror = () => fail("The browser would not start a worker.");
    worker.onmessage = ({ data }) => (data ? fail(data) : resolve(worker));
  }).finally(() => {
    worker.onmessage = null;
    URL.revokeObjectURL(address);
  });
}

function supervise(worker: Worker, service: Remote<Service>, lifeline: string): Session {
  let ended = false;
  // One slot, not a race against one lasting promise, which would keep every reply alive.
  let interrupt = (_: Ended) => {};
  const end = () => {
    ended = true;
    worker.terminate();
    interrupt(new Ended());
  };
  worker.onerror = end;
  void navigator.locks
    ?.query()
    .then(({ held }) => {
      if (held?.some(({ name }) => name === lifeline)) navigator.locks.request(lifeline, end);
    })
    .catch(() => {});
  return {
    end,
    call: (work) =>
      new Promise((resolve, reject) => {
        if (ended) return reject(new Ended());
        interrupt = reject;
        // Where there are no locks, silence from an idle worker is the only sign of its death.
        let watchdog = setTimeout(() => {
          // A second, short wait lets a reply in that was held up behind a busy page.
          watchdog = setTimeout(() => ended || end(), PATIENCE_MS / 10);
        }, PATIENCE_MS);
        service.ping().then(() => clearTimeout(watchdog));
        work(service).then(resolve, reject);
      }),
  };
}
