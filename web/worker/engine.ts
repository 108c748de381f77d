// The page's one way to Python. It starts on first use, and outlives any one worker.
import { type ReadonlySignal, signal } from "@preact/signals";
import { transfer } from "comlink";
import type { Scene } from "../generated/contract.ts";
import { DownloadError, followRelease, loadAssets } from "./assets.ts";
import { type Questions, type Reply, readReply, refusal, type Written } from "./protocol.ts";
import { startSession } from "./session.ts";
import { Ended, type Session } from "./supervisor.ts";

export type Status =
  | { state: "idle" | "ready" | "busy" }
  | { state: "loading"; progress: number }
  | { state: "failed"; reason: string };

interface Request {
  text: string;
  questions: Questions;
  resolve(reply: Reply): void;
}

/** A worker, with the keys of the files and the names of the packs that it has been given. */
type Running = Session & { holds: Set<string>; packs: Set<string> };

export const CANCELLED = "Cancelled.";
const OUT_OF_MEMORY = "This needs more memory than the browser gives. Try fewer rows or terms.";
const STOPPED = "Python stopped while working on this, perhaps for lack of memory.";

const status = signal<Status>({ state: "idle" });
const files = new Map<string, Blob>();
let queue: Request[] = [];
let running: Running | null = null;
let working = false;

/** Work through the queue, one request at a time, starting Python whenever there is none. */
async function work(): Promise<void> {
  if (working || status.peek().state === "failed") return;
  working = true;
  let diedOn: Request | undefined;
  while (!running || queue.length > 0) {
    const request = queue[0];
    if (!running) {
      if (!(await start())) break;
    } else if (request) {
      status.value = { state: "busy" };
      try {
        settle(request, await compute(running, request));
      } catch (error) {
        if (error instanceof DownloadError) {
          await withoutPack(request, error);
          continue;
        }
        discard();
        // The worker may have died before this request came, so it gets a second chance.
        if (error instanceof Ended && diedOn !== request) diedOn = request;
        else settle(request, refusal(request.questions, explain(error)));
      }
    }
  }
  working = false;
  if (running) status.value = { state: "ready" };
}

async function start(): Promise<boolean> {
  report(0);
  try {
    running = { ...(await startSession(report)), holds: new Set(), packs: new Set() };
    return true;
  } catch (error) {
    status.value = { state: "failed", reason: reasonOf(error) };
    return false;
  }
}

async function compute(session: Running, request: Request): Promise<Reply> {
  await syncFiles(session);
  const result = await session.call<Written | string>((service) => service.answer(request.text));
  if (typeof result !== "string") return readReply(result);
  if (session.packs.has(result)) throw new Error(`The ${result} pack lacks one of its modules.`);
  const [pack] = await Promise.all(loadAssets([result], report));
  status.value = { state: "busy" };
  await session.call((service) => service.install(pack as ArrayBuffer));
  session.packs.add(result);
  return queue.includes(request) ? compute(session, request) : {};
}

/** Python is never pieced together from two releases: a newer one starts afresh. */
async function withoutPack(request: Request, failure: DownloadError): Promise<void> {
  const moved = await followRelease().catch(reasonOf);
  if (moved === true) discard();
  else settle(request, refusal(request.questions, moved || failure.message));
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

function settle(request: Request, reply: Reply): void {
  queue = queue.filter((waiting) => waiting !== request);
  request.resolve(reply);
}

/** WebAssembly never gives memory back and cannot be interrupted, so the cure is a new worker. */
function discard(): void {
  running?.end();
  running = null;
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

export const engine = {
  status: status as ReadonlySignal<Status>,

  /** Start loading ahead of the first question. */
  start(): void {
    void work();
  },

  /** Never rejects: a crash or a cancellation arrives as a problem. Waits while Python cannot load. */
  ask(scene: Scene, questions: Questions): Promise<Reply> {
    return new Promise((resolve) => {
      queue.push({ text: JSON.stringify({ scene, panels: questions }), questions, resolve });
      void work();
    });
  },

  /** Make a file's bytes known to Python, in this worker and in any that replaces it. */
  store(key: string, content: Blob | ArrayBuffer | Uint8Array): void {
    if (!files.has(key)) files.set(key, new Blob([content as BlobPart]));
  },

  forget(key: string): void {
    files.delete(key);
  },

  /** Drop the work in hand and all that waits. */
  cancel(): void {
    for (const request of queue) settle(request, refusal(request.questions, CANCELLED));
    if (status.peek().state === "busy") running?.end();
  },

  retry(): void {
    if (status.peek().state !== "failed") return;
    status.value = { state: "idle" };
    void work();
  },
};
