// The files for other people's pages. Their names never change.
import { readFileSync } from "node:fs";
import type snippets from "../embed/example.tsx";
import { readReply, type Written, writeRequest } from "../worker/protocol.ts";
import { bundle, bundleForNode, type Defined, load } from "./bundle.ts";
import { cached } from "./cache.ts";
import { fill, withPolicy } from "./page.ts";
import type { Runtime } from "./runtime.ts";

export async function buildEmbeds(runtime: Runtime, defined: Defined) {
  return {
    "embed.js": await embedScript(defined),
    "embed.html": withPolicy(readFileSync("web/embed/frame.html", "utf8")),
    "embed-example.html": withPolicy(await exampleArticle(runtime, defined)),
  };
}

/** The script carries its own style sheet, which only a first bundling can tell. */
async function embedScript(defined: Defined): Promise<string> {
  const entry = "web/embed/embed.ts";
  const { style } = await bundle(entry, defined);
  // Escapes keep the script's text right in a host page of any encoding.
  const styled = { ...defined, SQUARELY_EMBED_STYLE: style };
  return (await bundle(entry, styled, { charset: "ascii" })).script;
}

async function exampleArticle(runtime: Runtime, defined: Defined): Promise<string> {
  const template = readFileSync("web/embed/example.html", "utf8");
  const script = await bundleForNode("web/embed/example.tsx", defined);
  const html = await cached("article", [runtime.version, script, template], async () => {
    const host = await runtime.host();
    const slots = await load<typeof snippets>(script)((name, scene, args) =>
      readReply(host.answer(writeRequest(name, scene, args)) as Written),
    );
    return fill(template, slots);
  });
  return html.toString();
}
