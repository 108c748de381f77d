/** A title or an axis label, which a click turns into a box to type in. */
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LONGEST_TEXT } from "./settings";

interface Props {
  /** Such as "title" or "x label". */
  name: string;
  text: string;
  onChange(text: string): void;
  /** An axis draws its own label, and the button lies unseen over that. */
  place?: { side: "x" | "y"; style: Record<string, string> };
}

export function InPlace({ name, text, onChange, place }: Props): JSX.Element {
  const [draft, setDraft] = useState<string | null>(null);
  const box = useRef<HTMLInputElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const cancelled = useRef(false);
  const editing = draft !== null;
  useLayoutEffect(() => {
    cancelled.current = false;
    box.current?.focus();
    box.current?.select();
  }, [editing]);

  function finish(): void {
    if (draft !== null && draft !== text && !cancelled.current) onChange(draft);
    cancelled.current = true;
    setDraft(null);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    cancelled.current = event.key === "Escape";
    button.current?.focus();
  }

  return (
    <span class={`plot-words ${place?.side ?? "title"}`} style={place?.style}>
      <button
        ref={button}
        type="button"
        aria-label={`Edit the ${name}: ${text}`}
        title={`Edit the ${name}`}
        onClick={() => setDraft(text)}
      >
        {!place && text}
      </button>
      {editing && (
        <input
          ref={box}
          type="text"
          aria-label={`The ${name}`}
          placeholder="Empty for the default"
          autocomplete="off"
          enterkeyhint="done"
          maxLength={LONGEST_TEXT}
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onKeyDown={onKeyDown}
          onBlur={finish}
        />
      )}
    </span>
  );
}
