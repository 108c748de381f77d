/** How much of a scene goes out when it is shared. */
import { DEFAULT_SCENE, type Scene } from "../generated/contract";

/** The view whose model is on screen. */
export function subjectOf({ view, how }: Scene): "explore" | "data" {
  return view === "how" ? how.subject : view;
}

/** Only what is on screen: a link to Explore tells nothing of a file loaded in the other view. */
export function visiblePart(scene: Scene): Partial<Scene> {
  const { explore, data, lesson, ...rest } = scene;
  return subjectOf(scene) === "data" ? { ...rest, data } : { ...rest, lesson, explore };
}

/** The same without any value that the user has typed from their data. */
export function publicPart(scene: Scene): Partial<Scene> {
  return visiblePart({ ...scene, data: { ...scene.data, typed: DEFAULT_SCENE.data.typed } });
}
