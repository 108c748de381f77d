// The page's one way to Python. It starts on first use, and outlives any one worker.
import { type ReadonlySignal, signal } from "@preact/signals";
import { transfer } from "comlink";
import type { Scene } from "../generated/contract.ts";
import { DownloadError, followRelease, loadAssets } from "./assets.ts";
import {
  type Outcome,
  type Python,
  readReply,
  refusal,
  type Written,
  writeRequest,
} from "./protocol.ts";
import { createQueue } from "./queue.ts";
import { startSession } from "./session.ts";
import { Ended, type Session } from "./supervisor.ts";

export type Status =
  | { state: "idle" | "ready" | "busy" }
  | { state: "loading"; progress: number }
  | { state: "failed"; reason: string };

/** A worker, with the keys of the files and the names of the packs that it has been given. */
type Running = Session & { holds: Set<string>; packs: Set<string> };

export const CANCELLED = "Cancelled.";
const OUT_OF_MEMORY = "This needs more memory than the browser gives. Try fewer rows or terms.";
const STOPPED = "Python stopped while working on this, perhaps for lack of memory.";

const status = signal<Status>({ state: "idle" });
const files = new Map<string, Blob>();
let worker: Promise<Running> | undefined;
let cancel = () => {};
let retry = () => {};

/** Waits for as long as Python cannot load. */
async function start(): Promise<Running> {
  report(0);
  try {
    const session = await startSession(report);
    status.value = { state: "ready" };
    return { ...session, holds: new Set(), packs: new Set() };
  } catch (error) {
    await new Promise<void>((resume) => {
      retry = resume;
      status.value = { state: "failed", reason: reasonOf(error) };
    });
    return start();
  }
}

/** WebAssembly never gives memory back and cannot be interrupted, so the cure is a new worker. */
function replace(session: Running): void {
  session.end();
  worker = start();
}

async function send<Value>(request: string, tries = 2): Promise<Outcome<Value>> {
  worker ??= start();
  const session = await worker;
  let cancelled = false;
  cancel = () => {
    cancelled = true;
    session.end();
  };
  try {
    const outcome = readReply<Outcome<Value>>(await compute(session, request));
    status.value = { state: "ready" };
    return outcome;
  } catch (error) {
    if (error instanceof DownloadError) return withoutPack(session, request, error);
    replace(session);
    if (cancelled) return refusal(CANCELLED);
    // The worker may have died before this request came, so it gets a second chance.
    return error instanceof Ended && tries > 1 ? send(request, tries - 1) : refusal(explain(error));
  }
}

async function compute(session: Running, request: string): Promise<Written> {
  status.value = { state: "busy" };
  await syncFiles(session);
  const result = await session.call<Written | string>((service) => service.answer(request));
  if (typeof result !== "string") return result;
  if (session.packs.has(result)) throw new Error(`The ${result} pack lacks one of its modules.`);
  await install(session, result);
  return compute(session, request);
}

async function install({ call, packs }: Running, name: string): Promise<void> {
  // A cancellation ends the call, and the download goes on unseen.
  let awaited = true;
  await call(async (service) => {
    const [pack] = await Promise.all(loadAssets([name], (part) => awaited && report(part)));
    await service.install(pack as ArrayBuffer);
  }).finally(() => {
    awaited = false;
  });
  packs.add(name);
}

/** Python is never pieced together from two releases: a newer one starts afresh. */
async function withoutPack<Value>(
  session: Running,
  request: string,
  failure: DownloadError,
): Promise<Outcome<Value>> {
  const moved = await followRelease().catch(reasonOf);
  if (moved === true) {
    replace(session);
    return send(request);
  }
  status.value = { state: "ready" };
  return refusal(moved || failure.message);
}

async function syncFiles({ call, holds }: Running): Promise<void> {
  for (const key of holds) {
    if (files.has(key)) continue;
    await call((service) => service.forget(key));
    holds.delete(key);
  }
  for (const [key, content] of files) {
    if (holds.has(key)) continue;
    const copy = await content.arrayBuffer();
    await call((service) => service.store(key, transfer(copy, [copy])));
    holds.add(key);
  }
}

function report(progress: number): void {
  const now = status.peek();
  const rounded = Math.floor(progress * 100) / 100;
  if (now.state === "loading" && now.progress === rounded) return;
  status.value = { state: "loading", progress: rounded };
}

function reasonOf(error: unknown): string {
  // A Python error's message is its whole traceback, whose last line says what happened.
  const text = error instanceof Error ? error.message : String(error);
  return text.trim().split("\n").at(-1) ?? "";
}

function explain(error: unknown): string {
  if (error instanceof Ended) return STOPPED;
  if (/memory|allocat/i.test(reasonOf(error))) return OUT_OF_MEMORY;
  console.error(error);
  return `${STOPPED} (${reasonOf(error)})`;
}

function ask<Value>(name: string, scene: Scene, args?: object): Promise<Outcome<Value>> {
  return send(writeRequest(name, scene, args));
}

/** Only a job is handed Python, so the page and all its figures ask one thing at a time. */
export const queue = createQueue<Python>({ panel: ask, command: ask });

export const engine = {
  status: status as ReadonlySignal<Status>,

  /** Start loading ahead of the first request. */
  start(): void {
    worker ??= start();
  },

  /** Make a file's bytes known to Python, in this worker and in any that replaces it. */
  store(key: string, content: Blob | ArrayBuffer | Uint8Array): void {
    if (!files.has(key)) files.set(key, new Blob([content as BlobPart]));
  },

  forget(key: string): void {
    files.delete(key);
  },

  /** Drop the work in hand. */
  cancel(): void {
    if (status.peek().state === "busy") cancel();
  },

  /** Try again after a failed start. */
  retry: () => retry(),
};
