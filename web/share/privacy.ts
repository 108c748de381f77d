/** Which of a scene's views goes out when it is shared. */
import { DEFAULT_SCENE, type Scene } from "../generated/contract";
import { modelView } from "../state/inputs";

export type Subject = Scene["how"]["subject"];

/** Only what is on screen: a link to Explore tells nothing of a file loaded in the other view. */
export function visiblePart(scene: Scene): Partial<Scene> {
  const { explore, data, lesson, ...rest } = scene;
  return modelView(scene) === "data" ? { ...rest, data } : { ...rest, lesson, explore };
}

export function showsExample({ view, how }: Scene): boolean {
  return view === "how" && how.example !== null;
}

/** Without the work that an example of How it works is standing in for. */
export function shownScene(scene: Scene): Scene {
  if (!showsExample(scene)) return scene;
  const { explore, data, lesson } = DEFAULT_SCENE;
  return { ...scene, explore, data, lesson, how: { ...scene.how, subject: "explore" } };
}
