import { useState } from "preact/hooks";
import { Dialog } from "../controls/Dialog";
import { Icon } from "../controls/Icon";
import { LESSONS } from "../generated/contract";
import { useStore } from "../state/store";
import { openLesson } from "./opening";

export function LessonsButton() {
  const store = useStore();
  const [choosing, setChoosing] = useState(false);
  return (
    <>
      <button
        type="button"
        class="button lessons-button"
        aria-label="Lessons"
        aria-haspopup="dialog"
        onClick={() => setChoosing(true)}
      >
        <Icon name="book" />
        <span>Lessons</span>
      </button>
      {choosing && (
        <Dialog title="Lessons" onClose={() => setChoosing(false)}>
          <ol class="lesson-list">
            {LESSONS.map((lesson) => (
              <li key={lesson.key}>
                <button
                  type="button"
                  onClick={() => {
                    setChoosing(false);
                    openLesson(store, lesson);
                  }}
                >
                  <strong>{lesson.title}</strong>
                  <span class="hint">{lesson.question}</span>
                </button>
              </li>
            ))}
          </ol>
        </Dialog>
      )}
    </>
  );
}
