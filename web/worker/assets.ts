// The runtime's files: from the site, or from within the page when it is the offline file.
import { decode } from "./base85.ts";

export interface Manifest {
  /** Differs between releases whose page and Python cannot work together. */
  contract: string;
  assets: Record<string, { file: string; bytes: number }>;
}

const script = globalThis.document?.currentScript as HTMLScriptElement | null | undefined;
/** The folder of the script that we are part of, which for an embed is on another origin. */
export const siteFolder = () => new URL(".", script?.src || location.href);

let manifest = SQUARELY_MANIFEST;
// Kept, so that replacing the worker needs no network.
const loaded = new Map<string, ArrayBuffer>();
let cache: RequestCache = "default";

export class DownloadError extends Error {}

/** One promise for each, so that work can begin on the first while the others arrive. */
export function loadAssets(names: string[], report: (fraction: number) => void) {
  const missing = names.filter((name) => !loaded.has(name));
  const total = missing.reduce((sum, name) => sum + entry(name).bytes, 0);
  let received = 0;
  const count = (bytes: number) => {
    received += bytes;
    report(Math.min(received / total, 1));
  };
  return names.map(async (name) => {
    const content = loaded.get(name) ?? carried(name) ?? (await download(name, count));
    loaded.set(name, content);
    return content;
  });
}

/** After a failed start, what we hold may be the cause, so the next try goes past every cache. */
export function distrustAssets(): void {
  loaded.clear();
  cache = "reload";
}

function entry(name: string) {
  const found = manifest.assets[name];
  if (!found) throw new Error(`This build has no part called “${name}”.`);
  return found;
}

function carried(name: string): ArrayBuffer | undefined {
  const text = document.getElementById(`squarely-asset-${name}`)?.textContent;
  return text ? decode(text, entry(name).bytes) : undefined;
}

async function download(name: string, count: (bytes: number) => void): Promise<ArrayBuffer> {
  const { file, bytes } = entry(name);
  const failed = (why: string) => new DownloadError(`A file could not be downloaded: ${why}.`);
  const response = await fetch(new URL(file, siteFolder()), { cache }).catch(() => {
    throw failed("there is no connection");
  });
  if (!response.ok || !response.body) throw failed(`the server answered ${response.status}`);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      count(chunk.length);
      controller.enqueue(chunk);
    },
  });
  const content = await new Response(response.body.pipeThrough(counter)).arrayBuffer().catch(() => {
    throw failed("the connection broke");
  });
  if (content.byteLength !== bytes) throw failed("something else arrived in its place");
  return content;
}

/**
 * Whether the site now holds another release, whose assets we then use instead. Ask after any
 * failed download: across origins, a missing file often looks like a lost connection.
 */
export async function followRelease(): Promise<boolean> {
  const current: Manifest = await fetch(new URL("assets.json", siteFolder()), { cache: "reload" })
    .then((response) => response.json())
    .catch(() => manifest);
  if (JSON.stringify(current) === JSON.stringify(manifest)) return false;
  if (current.contract !== manifest.contract) {
    // Our own page reloads itself on this event; an article that embeds us is not ours to reload.
    await fetch(script?.src ?? "", { cache: "reload", mode: "no-cors" }).catch(() => {});
    dispatchEvent(new Event("squarely:outdated"));
    throw new Error("Squarely has been updated. Reload the page to use the new version.");
  }
  for (const name of loaded.keys()) {
    if (current.assets[name]?.file !== entry(name).file) loaded.delete(name);
  }
  manifest = current;
  return true;
}
