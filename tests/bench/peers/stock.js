// Stock Pyodide and numpy in a worker, as anyone would set them up. It runs the code it is sent.
import { loadPyodide } from "./pyodide/pyodide.mjs";

let pyodide;
self.onmessage = async ({ data: { wheels = [], code } }) => {
  try {
    pyodide ??= await loadPyodide();
    await pyodide.loadPackage(wheels.map((wheel) => new URL(wheel, location).href));
    postMessage({ result: await pyodide.runPythonAsync(code) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
