// Under Node, Pyodide reads files and never fetches. So the build runs its loader once more where it
// takes itself to be in a worker, up to the point at which Python would start.
import { runInNewContext } from "node:vm";
import { bundle } from "../tools/bundle.ts";

const AS_IN_A_WORKER = `
import { loadPyodide } from "pyodide";
import { startFromMemory } from "./web/patches/fetch.ts";

const empty = new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0));
const instantiated = (indexURL, stdLibURL) => new Promise((resolve, reject) => {
  // The loader warns when it cannot instantiate, and the patch then says what it missed.
  console.warn = resolve;
  const createPyodideModule = ({ instantiateWasm }) =>
    new Promise(() => (instantiateWasm ? instantiateWasm({ env: {} }, resolve) : resolve()));
  loadPyodide({ indexURL, stdLibURL, createPyodideModule, lockFileContents: "{}" }).catch(reject);
});
const originals = () => [globalThis.fetch, WebAssembly.instantiateStreaming];
const before = originals();
globalThis.outcome = startFromMemory(empty, instantiated).then(() => {
  if (originals().some((now, index) => now !== before[index])) {
    throw new Error("The patch “fetch” did not restore what it replaced.");
  }
});
`;

export async function checkFetchPatch(loader = "./node_modules/pyodide/pyodide.mjs") {
  const options = {
    entryPoints: [],
    stdin: { contents: AS_IN_A_WORKER, resolveDir: "." },
    banner: { js: "var self = globalThis, WorkerGlobalScope = Object;" },
    alias: { pyodide: loader },
    external: ["node:*", "ws"],
  };
  const worker = { URL, Response, atob, location: "https://example.org/", outcome: undefined };
  runInNewContext((await bundle("", {}, options)).script, worker);
  await worker.outcome;
}
