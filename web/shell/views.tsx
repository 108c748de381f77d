import type { ComponentType } from "preact";
import { YourDataView } from "../data/YourDataView";
import { ExploreView } from "../explore/ExploreView";
import type { Scene } from "../generated/contract";
import { HowView } from "../how/HowView";

export const VIEWS: Record<Scene["view"], { title: string; Content: ComponentType }> = {
  explore: { title: "Explore", Content: ExploreView },
  data: { title: "Your data", Content: YourDataView },
  how: { title: "How it works", Content: HowView },
};
