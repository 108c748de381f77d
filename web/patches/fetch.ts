// Pyodide has no option to be handed its WebAssembly or to go without its zipped library, so while
// it starts we answer its two requests. `checkFetchPatch` tries this on its loader at every build.
const FOLDER = "memory:/";
const [WASM, NO_LIBRARY] = [`${FOLDER}pyodide.asm.wasm`, `${FOLDER}empty`];

const stale = (why: string) =>
  new Error(`The patch “fetch” no longer matches: ${why}. See web/patches/README.md.`);

export async function startFromMemory<Started>(
  module: WebAssembly.Module,
  start: (indexURL: string, stdLibURL: string) => Promise<Started>,
): Promise<Started> {
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  const awaited = new Set([WASM, NO_LIBRARY, "instantiateStreaming"]);
  try {
    // Pyodide only logs a failure of either call, and then waits for ever.
    const started = await new Promise<Started>((resolve, reject) => {
      globalThis.fetch = async (address) => {
        if (!awaited.delete(String(address))) reject(stale(`Pyodide asks for ${address}`));
        return new Response();
      };
      WebAssembly.instantiateStreaming = async (_, imports) => {
        awaited.delete("instantiateStreaming");
        const instance = WebAssembly.instantiate(module, imports);
        instance.catch(reject);
        return { module, instance: await instance };
      };
      start(FOLDER, NO_LIBRARY).then(resolve, reject);
    });
    if (awaited.size) throw stale(`Pyodide never asks for ${[...awaited].join(" or ")}`);
    return started;
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
