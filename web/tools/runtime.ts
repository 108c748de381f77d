// All that the build gets from running our Python in Pyodide: packs, types and the first reply.
import { readdirSync, readFileSync } from "node:fs";
import { devNull } from "node:os";
import { resolve } from "node:path";
import type { PyodideAPI } from "pyodide";
import { type Files, readPack, writePack } from "../worker/pack.ts";
import type { Written } from "../worker/protocol.ts";
import { type Door, install, LIBRARY, openDoor, startPython } from "../worker/python.ts";
import { cached, digest } from "./cache.ts";
import { compileLibrary, moduleName, PACKING, PYODIDE, shareOut } from "./library.ts";

export interface Runtime {
  packs: Record<string, Files>;
  withheld: Files;
  contract: string;
  opening: Written;
  /** Changes whenever an answer might. */
  version: string;
  /** Starts Python, for a step that has questions of its own. */
  door(): Promise<Door>;
}

const CONTRACT = readFileSync("web/tools/contract.py");
const NO_PACKS = new Map([["packs.json", Buffer.from("{}")]]);

export function startUnderNode(files: Files): Promise<PyodideAPI> {
  return startPython(Promise.resolve(files), resolve(PYODIDE), devNull);
}

export async function buildRuntime(): Promise<Runtime> {
  const library = await compileLibrary();
  const sources = productSources();
  const version = digest(PACKING, CONTRACT, [...library.keys()].join(), writePack(sources));
  const made = readPack(await cached("product", [version], () => runProduct(library, sources)));
  const part = (name: string) => Buffer.from(made.get(name) as Uint8Array);
  const product = readPack(part("pack"));
  const { shipped, withheld } = shareOut(library, new Set(part("imported").toString().split("\n")));
  const { core, ...onDemand } = shipped;
  const packByModule = Object.entries(onDemand).flatMap(([pack, files]) =>
    [...files.keys()].flatMap((path) => (moduleName(path) ? [[moduleName(path), pack]] : [])),
  );
  const index = Buffer.from(JSON.stringify(Object.fromEntries(packByModule)));
  return {
    packs: { ...shipped, squarely: new Map([...product, ["packs.json", index]]) },
    withheld,
    contract: part("contract").toString(),
    opening: { text: part("text").toString(), buffer: new Uint8Array(part("buffer")).buffer },
    version,
    door: async () =>
      openDoor(await startUnderNode(new Map([...library, ...product, ...NO_PACKS]))),
  };
}

function productSources(): Files {
  const paths = readdirSync("py/squarely", { recursive: true, encoding: "utf8" })
    .map((path) => `squarely/${path.replaceAll("\\", "/")}`)
    .filter((path) => /\.(py|json|csv|txt)$/.test(path))
    .sort();
  return new Map([
    ...paths.map((path) => [path, readFileSync(`py/${path}`)] as const),
    ["host.py", readFileSync("web/worker/host.py")],
  ]);
}

async function runProduct(library: Files, sources: Files): Promise<Uint8Array> {
  const pyodide = await startUnderNode(new Map([...library, ...NO_PACKS]));
  const run = (code: string) => pyodide.runPython(code);
  run(PACKING.toString());
  const product: Files = new Map();
  const compile = pyodide.globals.get("compiled");
  for (const [path, source] of sources) {
    const file = compile(path, pyodide.toPy(new Uint8Array(source)));
    product.set(...(file.toJs() as [string, Uint8Array]));
  }
  install(pyodide.FS, product);
  const door = openDoor(pyodide);
  run(CONTRACT.toString());
  const opening = door.answer(run("opening_request()")) as Written;
  for (const [name, outcome] of Object.entries<object>(JSON.parse(opening.text))) {
    if ("problem" in outcome) throw new Error(`Opening panel ${name}: ${JSON.stringify(outcome)}`);
  }
  const contract: string = run("contract()");
  // By now every panel has been imported, so what is loaded is what the page needs at hand.
  const imported = [...run("imported_files()")].map((path) => path.replace(`${LIBRARY}/`, ""));
  return writePack(
    new Map([
      ["pack", writePack(product)],
      ["contract", Buffer.from(contract)],
      ["imported", Buffer.from(imported.join("\n"))],
      ["text", Buffer.from(opening.text)],
      ["buffer", new Uint8Array(opening.buffer)],
    ]),
  );
}
