/** The scene in the address bar, so that reloading or bookmarking keeps the work. */
import type { ReadonlySignal } from "@preact/signals";
import type { Scene } from "../generated/contract";
import { publicPart } from "./privacy";
import { pack } from "./work";

/** Safari refuses more than 100 changes of address in 30 seconds. */
const PAUSE_MS = 350;

/** The whole scene, as this tab last had it at this address. */
export function sceneOfTab(): Scene | undefined {
  return history.state?.scene;
}

/**
 * People copy the address bar, so it holds no more than a link would. The rest of the scene
 * goes into the history entry, which a reload keeps and a copy does not.
 */
export function followInAddress(
  scene: ReadonlySignal<Scene>,
  paused: ReadonlySignal<boolean>,
): void {
  let written = scene.peek();
  let waiting = false;

  async function write(): Promise<void> {
    if (waiting || paused.peek() || scene.peek() === written) return;
    waiting = true;
    written = scene.peek();
    const packed = await pack({ scene: publicPart(written), files: [] });
    if (!paused.peek()) history.replaceState({ scene: written }, "", `#${packed}`);
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    waiting = false;
    return write();
  }

  scene.subscribe(write);
  paused.subscribe(write);
  addEventListener("beforeunload", () => {
    if (waiting && !paused.peek()) history.replaceState({ scene: scene.peek() }, "");
  });
}
