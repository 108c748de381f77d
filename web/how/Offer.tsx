import type { ComponentChildren } from "preact";
import type { HowScene } from "../generated/contract";
import { useStore } from "../state/store";

interface OfferProps {
  to: Partial<HowScene>;
  children: ComponentChildren;
}

/** A button to another example or part. It changes no work, so undo passes over it. */
export function Offer({ to, children }: OfferProps) {
  const { navigate } = useStore();
  function go(): void {
    navigate({ how: to });
    // This button is about to go, and the focus must not go with it.
    document.querySelector<HTMLElement>(".chapter h2")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  return (
    <button type="button" class="button" onClick={go}>
      {children}
    </button>
  );
}
