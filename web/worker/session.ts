// The life of one worker, from its start to its end, however that comes.
import { type Remote, wrap } from "comlink";
import { DownloadError, distrustAssets, followRelease, loadAssets } from "./assets.ts";
import { inflate } from "./inflate.ts";
import type { Service } from "./worker.ts";

export interface Session {
  /** Rejects with `Ended` if the worker goes before the work is done. */
  call<Result>(work: (service: Remote<Service>) => Promise<Result>): Promise<Result>;
  end(): void;
}

export class Ended extends Error {}

type Asset = Promise<ArrayBuffer>;
type Assets = [worker: Asset, wasm: Asset, ...packs: Asset[]];
const NEEDED_TO_START = ["worker", "wasm", "core", "squarely"];
const DOWNLOAD_SHARE = 0.9;
const PATIENCE_MS = 2500;

export async function startSession(report: (progress: number) => void): Promise<Session> {
  if (typeof WebAssembly === "undefined") throw new Error("This browser has WebAssembly off.");
  const assets = loadAssets(NEEDED_TO_START, (part) => report(part * DOWNLOAD_SHARE));
  const downloads = Promise.allSettled(assets);
  try {
    return await launch(assets as Assets);
  } catch (error) {
    await downloads;
    if (!(error instanceof DownloadError)) distrustAssets();
    else if (await followRelease()) return startSession(report);
    throw error;
  }
}

async function launch([code, wasm, ...packs]: Assets): Promise<Session> {
  const address = await addressOf(await inflate(await code, "text/javascript").blob());
  const worker = new Worker(address, { type: "module", name: "squarely" });
  const service = wrap<Service>(worker);
  const lifeline = `squarely-worker-${Math.random()}`;
  const broken = new Promise((_, reject) => {
    worker.onerror = ({ message }) => reject(new Error(message ?? "No worker was allowed."));
  });
  const prepared = Promise.all([
    service.hold(lifeline),
    wasm.then((content) => service.compile(content)),
    ...packs.map(async (pack) => service.install(await pack)),
  ]);
  try {
    await Promise.race([broken, prepared.then(() => service.start())]);
  } catch (error) {
    worker.terminate();
    throw error;
  } finally {
    URL.revokeObjectURL(address);
  }
  return supervise(worker, service, lifeline);
}

/** An address in memory: a worker cannot come from another origin, as an embed's code does. */
async function addressOf(code: Blob): Promise<string> {
  if (self.origin !== "null" && location.protocol !== "file:") return URL.createObjectURL(code);
  // From file://, Chromium refuses a module worker at a blob: address but takes a data: one.
  const reader = new FileReader();
  reader.readAsDataURL(code);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  return reader.result as string;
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
