import type { CSSProperties } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { GLOSSARY } from "../generated/contract";

export type TermName = keyof typeof GLOSSARY;

const WIDTH = 280;
const MARGIN = 12;

/** A statistic's name, which explains itself on hover, focus or touch. */
export function Term({ name, label }: { name: TermName; label?: string }) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const [place, setPlace] = useState<CSSProperties | null>(null);
  const hide = () => setPlace(null);

  // The tip is fixed to the window, so no scrolling table clips it and no phone scrolls to it.
  function show(): void {
    if (!button.current) return;
    const box = button.current.getBoundingClientRect();
    const left = Math.max(MARGIN, Math.min(box.left, innerWidth - WIDTH - 2 * MARGIN));
    const side =
      box.bottom < innerHeight - 140
        ? { top: `${box.bottom}px` }
        : { bottom: `${innerHeight - box.top}px` };
    setPlace({ left: `${left}px`, maxWidth: `${WIDTH}px`, ...side });
  }

  useLayoutEffect(() => {
    if (!place) return;
    const listening = new AbortController();
    addEventListener("keydown", (event) => event.key === "Escape" && hide(), listening);
    const away = (event: Event) => event.composedPath().includes(button.current as Node) || hide();
    addEventListener("pointerdown", away, listening);
    addEventListener("scroll", hide, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [place]);

  return (
    <span class="term" onPointerEnter={show} onPointerLeave={hide}>
      <button
        ref={button}
        type="button"
        aria-describedby={id}
        onFocus={show}
        onClick={show}
        onBlur={hide}
      >
        {label ?? GLOSSARY[name]?.label}
      </button>
      <span id={id} role="tooltip" hidden={!place} style={place ?? undefined}>
        {GLOSSARY[name]?.meaning}
      </span>
    </span>
  );
}
