/** On file://, where every local page has the same origin, a secret that only the address holds. */
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";

const PARAMETER = "key";

export const sharedOrigin = globalThis.location?.protocol === "file:";

export function randomId(): string {
  return bytesToHex(randomBytes(16));
}

/**
 * A page opened later in this tab can list the tab's addresses, except those with no referrer.
 * Chromium forgets that policy whenever the address changes, until the policy changes too.
 */
function conceal(): void {
  const policy = document.querySelector("meta[name=referrer]");
  for (const content of ["same-origin", "no-referrer"]) policy?.setAttribute("content", content);
}

/** It goes in the query, which outlasts changes of scene, and which links never copy. */
function secretOfAddress(): string {
  const { navigation } = globalThis as { navigation?: EventTarget };
  navigation?.addEventListener("currententrychange", () => queueMicrotask(conceal));
  const address = new URL(location.href);
  const secret = address.searchParams.get(PARAMETER) || randomId();
  address.searchParams.set(PARAMETER, secret);
  history.replaceState(history.state, "", address);
  return secret;
}

export const tabSecret = sharedOrigin ? secretOfAddress() : "";
