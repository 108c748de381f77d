import type { Editor } from "./editor";

/** The keys that a phone's number pad lacks. */
export function Keypad({ editor }: { editor: Editor }) {
  const numbers = editor.keyboard.value === "decimal";
  function done(): void {
    editor.commit();
    editor.showKeyboard("none");
  }
  const keys: [text: string, name: string, act: () => void][] = [
    ["−", "Minus sign", () => editor.insert("-")],
    ["e", "e, for a power of ten", () => editor.insert("e")],
    numbers
      ? ["abc", "abc, for letters", () => editor.showKeyboard("text")]
      : ["123", "123, for numbers", () => editor.showKeyboard("decimal")],
    ["↓", "Cell below", () => editor.enter(1)],
    ["Next", "Next cell", () => editor.tab(1)],
    ["Done", "Done", done],
  ];
  return (
    <fieldset class="keypad" aria-label="More keys">
      {keys.map(([text, name, act], place) => (
        <button
          key={place}
          type="button"
          class="button"
          tabIndex={-1}
          aria-label={name}
          // The cell keeps the focus, and so the keyboard stays up.
          onMouseDown={(event) => event.preventDefault()}
          onClick={act}
        >
          {text}
        </button>
      ))}
    </fieldset>
  );
}
