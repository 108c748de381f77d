// Starting one worker, from its assets until it can answer.
import { wrap } from "comlink";
import { DownloadError, distrustAssets, followRelease, loadAssets } from "./assets.ts";
import { inflate } from "./inflate.ts";
import { Ended, type Session, supervise } from "./supervisor.ts";
import type { Service } from "./worker.ts";

type Asset = Promise<ArrayBuffer>;
type Assets = [worker: Asset, wasm: Asset, ...packs: Asset[]];

const NEEDED_TO_START = ["worker", "wasm", "core", "squarely"];
const DOWNLOAD_SHARE = 0.9;

export async function startSession(report: (part: number) => void, tries = 2): Promise<Session> {
  if (typeof WebAssembly === "undefined") throw new Error("This browser has WebAssembly off.");
  const assets = loadAssets(NEEDED_TO_START, (part) => report(part * DOWNLOAD_SHARE));
  const downloads = Promise.allSettled(assets);
  try {
    return await launch(assets as Assets);
  } catch (error) {
    await downloads;
    if (error instanceof Ended && tries > 1) return startSession(report, tries - 1);
    if (!(error instanceof DownloadError)) distrustAssets();
    else if (await followRelease()) return startSession(report);
    throw error;
  }
}

async function launch([code, wasm, ...packs]: Assets): Promise<Session> {
  const address = await addressOf(await inflate(await code, "text/javascript").blob());
  const worker = new Worker(address, { type: "module", name: "squarely" });
  try {
    const session = await supervise(worker, wrap<Service>(worker));
    await session.call(async (service) => {
      await Promise.all([
        wasm.then((content) => service.compile(content)),
        ...packs.map(async (pack) => service.install(await pack)),
      ]);
      await service.start();
    });
    return session;
  } catch (error) {
    worker.terminate();
    throw error;
  } finally {
    URL.revokeObjectURL(address);
  }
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
