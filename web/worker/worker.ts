// The worker's entry. It makes no request of its own: the page hands it every asset.
// They come as buffers, because from file:// WebKit lets a worker read no Blob.
import { expose, transfer } from "comlink";
import type { PyodideAPI } from "pyodide";
import { startFromMemory } from "../patches/fetch.ts";
import { inflate } from "./inflate.ts";
import { type Files, readPack } from "./pack.ts";
import { connectHost, type Host, install, startPython } from "./python.ts";

let module: WebAssembly.Module;
let pyodide: PyodideAPI | undefined;
let host: Host;
const filesAtStart: Files = new Map();

const service = {
  /** Take a lock for life, and say whether that worked: file:// and plain HTTP have no locks. */
  hold: (lifeline: string) =>
    new Promise<boolean>((held) => {
      navigator.locks
        .request(lifeline, () => new Promise(() => held(true)))
        .catch(() => held(false));
    }).catch(() => false),
  async compile(wasm: ArrayBuffer): Promise<void> {
    module = await WebAssembly.compileStreaming(inflate(wasm, "application/wasm"));
  },
  async install(pack: ArrayBuffer): Promise<void> {
    const files = readPack(new Uint8Array(await inflate(pack).arrayBuffer()));
    if (pyodide) install(pyodide.FS, files);
    else for (const [path, content] of files) filesAtStart.set(path, content);
  },
  async start(): Promise<void> {
    pyodide = await startFromMemory(module, (...urls) => startPython(filesAtStart, ...urls));
    host = connectHost(pyodide);
  },
  answer(request: string) {
    const written = host.answer(request);
    return typeof written === "string" ? written : transfer(written, [written.buffer]);
  },
  store(key: string, content: ArrayBuffer): void {
    host.store(key, new Uint8Array(content));
  },
  forget: (key: string) => host.forget(key),
  ping: () => true,
};

export type Service = typeof service;

expose(service);
