// The standard library and the wheels, compiled once, and how they are shared out among packs.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { loadPyodide, version } from "pyodide";
import { type Files, readPack, writePack } from "../worker/pack.ts";
import { COMPACT_BYTECODE } from "../worker/python.ts";
import { cached } from "./cache.ts";

export const PYODIDE = "node_modules/pyodide";
export const PACKING = readFileSync("web/tools/packing.py");

/** Fetched only by someone who reads a file that needs them. */
const READERS = { text: /^chardet\//, workbooks: /^(python_calamine|olefile)\// };

/** Not shipped. The unit tests in the runtime fail if the product ever reaches for one of these. */
const WITHHELD = new RegExp(
  `^(${[
    ".*\\.dist-info/",
    "numpy/(random|fft|testing|ctypeslib|matlib|core)",
    "(asyncio|concurrent|multiprocessing|email|http|xml|xmlrpc|wsgiref|unittest|_pyrepl|sqlite3)/",
    "(pdb|bdb|cmd|pydoc|doctest|trace|profile|cProfile|pstats|timeit|argparse|optparse|getopt)\\.",
    "(ftplib|imaplib|poplib|smtplib|mailbox|socketserver|netrc|mimetypes|plistlib|wave)\\.",
    "(tarfile|configparser|pickletools|modulefinder|_pydatetime|_pyio|ipaddress)\\.",
    "html/parser|(zoneinfo|pyodide/http|ctypes/macholib)/|pyodide/(console|_node)|_markupbase",
    "(compileall|py_compile|pyclbr|symtable|tabnanny|zipapp|fileinput|filecmp|shelve|getpass)\\.",
    "(stringprep|pty|tty|rlcompleter|webbrowser|sched|quopri|uuid|_?ssl|socket|_sysconfigdata.*)\\.",
    "urllib/(request|robotparser|response)|importlib/metadata/|tomllib/|logging/(config|handlers)",
  ].join("|")})`,
);

/** The wheels that the build's tasks have downloaded and checked for one purpose. */
export function wheels(purpose: "RUNTIME" | "TESTING"): string[] {
  const folder = process.env[`SQUARELY_${purpose}_WHEELS`] as string;
  return readdirSync(folder).map((name) => relative(".", join(folder, name)));
}

export async function compileLibrary(): Promise<Files> {
  const archives = [`${PYODIDE}/python_stdlib.zip`, ...wheels("RUNTIME")];
  const pack = await cached("library", [version, PACKING, ...archives], async () => {
    console.log("Compiling Python's libraries for the browser (once)");
    const pyodide = await loadPyodide({ env: COMPACT_BYTECODE });
    pyodide.runPython(PACKING.toString());
    const files: Files = new Map();
    for (const archive of archives) {
      pyodide.FS.writeFile("/archive", readFileSync(archive));
      for (const file of pyodide.globals.get("library")("/archive")) {
        files.set(...(file.toJs() as [string, Uint8Array]));
      }
    }
    return writePack(files);
  });
  return readPack(pack);
}

/** `core` is what starting needs; `library` is the rest, for rare paths. */
export function shareOut(library: Files, imported: Set<string>) {
  const packOf = (path: string) =>
    Object.entries(READERS).find(([, pattern]) => pattern.test(path))?.[0] ??
    (imported.has(path) ? "core" : WITHHELD.test(path) ? "withheld" : "library");
  const packs: Record<string, Files> = {};
  for (const [path, content] of library) {
    const name = packOf(path);
    packs[name] ??= new Map();
    packs[name].set(path, content);
  }
  const { withheld, ...shipped } = packs;
  return { shipped, withheld: withheld as Files };
}

/** The name under which a packed file is imported, if it is a module. */
export function moduleName(path: string): string | undefined {
  return /^([\w/-]+?)(\/__init__)?\.(pyc?|[\w-]+\.so)$/.exec(path)?.[1]?.replaceAll("/", ".");
}
