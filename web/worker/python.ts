// Squarely running in Pyodide, from packs. The worker and the build's tools both start it here.
import { loadPyodide, type PyodideAPI } from "pyodide";
import type { PyBuffer, PySequence } from "pyodide/ffi";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import type { Files } from "./pack.ts";
import type { Written } from "./protocol.ts";

export const LIBRARY = "/lib/packs";
/** Tracebacks keep their lines but lose their columns, which take much room. */
export const COMPACT_BYTECODE = { PYTHONNODEBUGRANGES: "1" };
const UPLOAD = "/tmp/upload";

type FileSystem = PyodideAPI["FS"];

export function install(system: FileSystem, files: Files): void {
  const folders = new Set(
    [...files.keys()].map((path) => path.slice(0, path.lastIndexOf("/") + 1)),
  );
  for (const folder of folders) system.mkdirTree(`${LIBRARY}/${folder}`);
  for (const [path, content] of files) {
    system.writeFile(`${LIBRARY}/${path}`, content, { canOwn: true });
  }
}

/** The standard library comes with `files`, so `stdLibURL` should lead to an empty file. */
export function startPython(files: Files, indexURL: string, stdLibURL: string) {
  return loadPyodide({
    createPyodideModule,
    indexURL,
    stdLibURL,
    lockFileContents: JSON.stringify({ info: info, packages: {} }),
    fsInit: async (system) => install(system, files),
    env: { PYTHONPATH: LIBRARY, ...COMPACT_BYTECODE },
    stderr: console.error,
  });
}

export interface Host {
  /** The reply, or the name of a pack that must be installed first. */
  answer(request: string): Written | string;
  store(key: string, content: Uint8Array): void;
  forget(key: string): void;
}

export function connectHost(pyodide: PyodideAPI): Host {
  const host = pyodide.pyimport("host");
  const [answer, store, forget] = [host.answer, host.store, host.forget];
  return {
    answer(request) {
      const result: PySequence | string = answer(request);
      if (typeof result === "string") return result;
      const [text, bytes] = [result.at(0) as string, result.at(1) as PyBuffer];
      const view = bytes.getBuffer("u8");
      const { buffer } = (view.data as Uint8Array).slice();
      view.release();
      bytes.destroy();
      result.destroy();
      return { text, buffer };
    },
    store(key, content) {
      pyodide.FS.writeFile(UPLOAD, content, { canOwn: true });
      store(key, UPLOAD);
    },
    forget: (key) => forget(key),
  };
}
