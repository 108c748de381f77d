import type { ComponentType } from "preact";
import { ExploreView } from "../explore/ExploreView";
import type { Scene } from "../generated/contract";
import { HowView } from "../how/HowView";

export const VIEWS: Record<Scene["view"], { title: string; Content: ComponentType }> = {
  explore: { title: "Explore", Content: ExploreView },
  data: { title: "Your data", Content: () => null },
  how: { title: "How it works", Content: HowView },
};
