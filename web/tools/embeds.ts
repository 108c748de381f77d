// The files for other people's pages. Their names never change.
import { existsSync, readFileSync } from "node:fs";
import type { Scene } from "../generated/contract.ts";
import { type Questions, type Reply, readReply, type Written } from "../worker/protocol.ts";
import { bundle, bundleForNode, type Defined, load } from "./bundle.ts";
import { cached } from "./cache.ts";
import { withPolicy } from "./page.ts";
import type { Runtime } from "./runtime.ts";

type Article = (ask: (scene: Scene, questions: Questions) => Reply) => string;

export async function buildEmbeds(runtime: Runtime, defined: Defined) {
  const files: Record<string, string> = {};
  if (existsSync("web/embed/embed.ts"))
    files["embed.js"] = (await bundle("web/embed/embed.ts", defined)).script;
  if (existsSync("web/embed/frame.html"))
    files["embed.html"] = withPolicy(readFileSync("web/embed/frame.html", "utf8"));
  if (existsSync("web/embed/example.tsx"))
    files["embed-example.html"] = withPolicy(await exampleArticle(runtime, defined));
  return files;
}

async function exampleArticle(runtime: Runtime, defined: Defined): Promise<string> {
  const script = await bundleForNode("web/embed/example.tsx", defined);
  const html = await cached("article", [runtime.version, script], async () => {
    const door = await runtime.door();
    return load<Article>(script)((scene, panels) =>
      readReply(door.answer(JSON.stringify({ scene, panels })) as Written),
    );
  });
  return html.toString();
}
