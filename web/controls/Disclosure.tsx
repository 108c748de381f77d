import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Icon } from "./Icon";

interface DisclosureProps {
  title: string;
  /** It opens whenever this turns true or gives a new reason, and can still be closed by hand. */
  open?: boolean | string;
  children: ComponentChildren;
}

/** Its children exist only while it is open, so their panels cost nothing until then. */
export function Disclosure({ title, open = false, children }: DisclosureProps) {
  const [shown, setShown] = useState(Boolean(open));
  useLayoutEffect(() => {
    if (open) setShown(true);
  }, [open]);
  return (
    <section class="disclosure">
      <h2>
        <button type="button" aria-expanded={shown} onClick={() => setShown(!shown)}>
          {title}
          <Icon name="chevron" />
        </button>
      </h2>
      {shown && <div class="stack">{children}</div>}
    </section>
  );
}
