// The worker's entry. It makes no request of its own: the page hands it every asset.
// They come as buffers, because from file:// WebKit lets a worker read no Blob.
import { expose, transfer } from "comlink";
import type { PyodideAPI } from "pyodide";
import { inflate } from "./inflate.ts";
import { type Files, readPack } from "./pack.ts";
import { type Door, install, openDoor, startPython } from "./python.ts";

let pyodide: PyodideAPI;
let door: Door;

async function unpack(packs: ArrayBuffer[]): Promise<Files> {
  const buffers = await Promise.all(packs.map((pack) => inflate(pack).arrayBuffer()));
  return new Map(buffers.flatMap((buffer) => [...readPack(new Uint8Array(buffer))]));
}

const service = {
  async start(wasm: ArrayBuffer, packs: ArrayBuffer[], lifeline: string): Promise<void> {
    // The lock is freed when this worker dies, which no event would tell the page.
    await new Promise((held) =>
      self.origin === "null" || !navigator.locks
        ? held(null)
        : navigator.locks.request(lifeline, () => new Promise(() => held(null))).catch(held),
    );
    const [module, files] = await Promise.all([
      WebAssembly.compileStreaming(inflate(wasm, "application/wasm")),
      unpack(packs),
    ]);
    pyodide = await new Promise((resolve, reject) => {
      // Pyodide has no option to be handed its WebAssembly, and on a failure it waits for ever.
      self.fetch = async () => new Response();
      WebAssembly.instantiateStreaming = async (_, imports) => {
        const instance = WebAssembly.instantiate(module, imports);
        instance.catch(reject);
        return { module, instance: await instance };
      };
      startPython(files, "memory:/", "memory:/empty").then(resolve, reject);
    });
    door = openDoor(pyodide);
  },
  async install(pack: ArrayBuffer): Promise<void> {
    install(pyodide.FS, await unpack([pack]));
  },
  answer(request: string) {
    const written = door.answer(request);
    return typeof written === "string" ? written : transfer(written, [written.buffer]);
  },
  store(key: string, content: ArrayBuffer): void {
    door.store(key, new Uint8Array(content));
  },
  forget: (key: string) => door.forget(key),
  ping: () => true,
};

export type Service = typeof service;

expose(service);
