import type { Lesson } from "../generated/contract";
import type { Store } from "../state/store";

/** A lesson replaces only the sections that it uses, as one step of undo. */
export function openLesson({ scene, history }: Store, lesson: Lesson): void {
  const { view, how, explore, data } = lesson.scene;
  const section = how.subject === "data" ? { data } : { explore };
  history.record({ ...scene.peek(), ...section, view, how, lesson: lesson.key });
}
