import { useLayoutEffect, useRef, useState } from "preact/hooks";

const LONGEST_NAME = 120;

interface RecentRowProps {
  title: string;
  summary: string;
  current?: boolean;
  onOpen(): void;
  onForget(): void;
  onRename?(name: string): void;
}

function NameBox({ title, onDone }: { title: string; onDone(name: string): void }) {
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => box.current?.select(), []);

  function press(event: KeyboardEvent): void {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    // Escape would close the dialog too, and Enter would press the button that gets the focus.
    event.preventDefault();
    const input = event.currentTarget as HTMLInputElement;
    if (event.key === "Escape") input.value = title;
    input.closest("li")?.querySelector("button")?.focus();
  }

  return (
    <input
      ref={box}
      type="text"
      aria-label="Name"
      maxLength={LONGEST_NAME}
      defaultValue={title}
      onKeyDown={press}
      onBlur={(event) => onDone(event.currentTarget.value.trim())}
    />
  );
}

export function RecentRow({ title, summary, current, onOpen, onForget, onRename }: RecentRowProps) {
  const [renaming, setRenaming] = useState(false);

  function finish(name: string): void {
    setRenaming(false);
    if (name !== title) onRename?.(name);
  }

  return (
    <li aria-current={current || undefined}>
      {renaming ? (
        <NameBox title={title} onDone={finish} />
      ) : (
        <button type="button" class="reopen" onClick={onOpen}>
          <span class="spoken">Open </span>
          <strong>{title}</strong> <span class="hint">{summary}</span>
        </button>
      )}
      {onRename && (
        <button
          type="button"
          class="button quiet"
          aria-label={`Rename ${title}`}
          onClick={() => setRenaming(true)}
        >
          Rename
        </button>
      )}
      <button
        type="button"
        class="button quiet"
        aria-label={`Forget ${title}`}
        // The second click of a double click would land on the row that moves up.
        onClick={(event) => event.detail > 1 || onForget()}
      >
        Forget
      </button>
    </li>
  );
}
