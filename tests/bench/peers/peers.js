// The other tools, behind functions that the benchmarks call. Times are in milliseconds.
let stock;

export function inPyodide(code, wheels) {
  stock ??= new Worker("stock.js", { type: "module" });
  stock.postMessage({ code, wheels });
  return new Promise((resolve, reject) => {
    stock.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(data.result));
  });
}

export async function inWebR(code) {
  const { WebR } = await import("./webr/webr.js");
  const webR = new WebR({ baseUrl: new URL("webr/", location).href });
  await webR.init();
  return webR.evalRNumber(code);
}

export async function d3Polynomial(count, degree) {
  await import("./d3-regression/d3-regression.js");
  const points = Array.from({ length: count }, () => [Math.random() * 10, Math.random()]);
  const times = Array.from({ length: 5 }, () => {
    const start = performance.now();
    globalThis.d3.regressionPoly().order(degree)(points);
    return performance.now() - start;
  });
  return times.sort((a, b) => a - b)[2];
}
