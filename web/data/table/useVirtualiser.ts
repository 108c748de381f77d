import { useLayoutEffect, useState } from "preact/hooks";
import { siteFolder } from "../../worker/assets";

type State = "loading" | "ready" | "failed";

/** Fetches the scrolling library when a table first opens. The offline file has it already. */
export function useVirtualiser(): [State, retry: () => void] {
  const [state, setState] = useState<State>(globalThis.squarelyVirtualiser ? "ready" : "loading");
  useLayoutEffect(() => {
    if (state !== "loading") return;
    const script = document.createElement("script");
    script.src = new URL(SQUARELY_VIRTUALISER, siteFolder()).href;
    script.onload = () => setState("ready");
    script.onerror = () => setState("failed");
    document.head.append(script);
    return () => script.remove();
  }, [state]);
  return [state, () => setState("loading")];
}
