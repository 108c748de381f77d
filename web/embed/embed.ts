/** embed.js: defines <squarely-figure>. However often a page includes it, one copy serves all. */
import { mount, type Unmount } from "./mount";

/** Shared between releases of this script, so its shape never changes. */
interface Registry {
  mount: typeof mount;
  figures: Map<HTMLElement, Promise<Unmount>>;
  outdated: boolean;
}

const TAG = "squarely-figure";
const source = (document.currentScript as HTMLScriptElement).src;
const defined = customElements.get(TAG) as { registry: Registry } | undefined;
const registry: Registry = defined?.registry ?? { mount, figures: new Map(), outdated: false };

/** When a redeploy leaves this script behind, the current one takes over the figures. */
function awaitSuccessor(): void {
  const replace = () => {
    registry.outdated = true;
    document.head.append(Object.assign(document.createElement("script"), { src: source }));
  };
  addEventListener("squarely:outdated", replace, { once: true });
}

class SquarelyFigure extends HTMLElement {
  static registry = registry;

  connectedCallback(): void {
    registry.figures.set(this, registry.mount(this));
  }

  disconnectedCallback(): void {
    void registry.figures.get(this)?.then((unmount) => unmount());
    registry.figures.delete(this);
  }
}

if (!defined) {
  customElements.define(TAG, SquarelyFigure);
  awaitSuccessor();
} else if (registry.outdated) {
  Object.assign(registry, { mount, outdated: false });
  for (const [element, mounted] of registry.figures) {
    registry.figures.set(
      element,
      mounted.then((unmount) => mount(element, unmount())),
    );
  }
}
