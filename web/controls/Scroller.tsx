import type { ComponentChildren } from "preact";

/** A box in which a wide or long table scrolls, so that the page does not. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can only scroll what has focus
    <section class="scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
