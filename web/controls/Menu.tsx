import { useLayoutEffect, useRef } from "preact/hooks";
import "./menu.css";

export interface MenuItem {
  label: string;
  /** The keys that do the same. */
  keys?: string;
  act(): void;
}

interface MenuProps {
  label: string;
  groups: readonly (readonly MenuItem[])[];
  /** Its top left corner in the window, as far as there is room. */
  at: { left: number; top: number };
  /** `returning` is false when the focus has gone elsewhere. */
  onClose(returning: boolean): void;
}

const MARGIN = 8;

/** A menu, open for as long as it is rendered. */
export function Menu({ label, groups, at, onClose }: MenuProps) {
  const menu = useRef<HTMLDivElement>(null);
  const buttons = () => [...(menu.current?.querySelectorAll("button") ?? [])];

  useLayoutEffect(() => {
    const element = menu.current as HTMLElement;
    const inside = (place: number, room: number) =>
      `${Math.max(Math.min(place, room - MARGIN), MARGIN)}px`;
    element.style.left = inside(at.left, innerWidth - element.offsetWidth);
    element.style.top = inside(at.top, innerHeight - element.offsetHeight);
    buttons()[0]?.focus({ preventScroll: true });
    const outside = ({ target }: Event) => element.contains(target as Node) || onClose(false);
    addEventListener("pointerdown", outside, true);
    return () => removeEventListener("pointerdown", outside, true);
  }, [at]);

  function press(event: KeyboardEvent): void {
    const all = buttons();
    const now = all.indexOf(event.target as HTMLButtonElement);
    const next = { ArrowDown: (now + 1) % all.length, ArrowUp: now - 1, Home: 0, End: -1 }[
      event.key
    ];
    if (next !== undefined) all.at(next)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") onClose(true);
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={menu}
      class="menu"
      role="menu"
      aria-label={label}
      onKeyDown={press}
      onContextMenu={(event) => event.preventDefault()}
    >
      {groups.map((group, place) => [
        place > 0 && <hr key={place} />,
        group.map(({ label, keys, act }) => (
          <button
            key={label}
            type="button"
            role="menuitem"
            data-keys={keys}
            onClick={() => {
              onClose(true);
              act();
            }}
          >
            {label}
          </button>
        )),
      ])}
    </div>
  );
}
