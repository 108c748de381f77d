import { offlineCopy } from "../worker/site";
import { SharingError } from "./packing";

/** The offline file. A dropped connection or a sign-in page can arrive as a good response. */
export async function wholeCopy(payload?: string): Promise<string> {
  const html = await offlineCopy(payload);
  if (html.includes('id="squarely-asset-wasm"') && html.trimEnd().endsWith("</html>")) return html;
  throw new SharingError(
    "The network gave only part of Squarely, or another page in its place. Try again.",
  );
}
