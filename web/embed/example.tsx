/** embed-example.html: an article with three figures, written as an author's snippets would be. */
import { renderToString } from "preact-render-to-string";
import { DEFAULT_SCENE, type Exhibit, type Panels, type Scene } from "../generated/contract";
import { svgAddress } from "../plot/export";
import { Picture } from "../plot/Picture";
import { visiblePart } from "../share/privacy";
import { pack } from "../share/work";
import { patched } from "../state/patch";
import type { Outcome } from "../worker/protocol";
import { headed } from "./heading";
import { packPreview } from "./preview";
import { figureTag, PICTURE_SIZE } from "./snippets";

type Ask = (
  name: "exhibit",
  scene: Scene,
  args: Panels["exhibit"]["arguments"],
) => Outcome<Exhibit>;

const SAMPLE = patched(DEFAULT_SCENE, {
  explore: { source: { curve: "x^3 - 5x", n: 20, seed: 144, noise: { spread: 1.8 } } },
});
const FIGURES = {
  underfit: { degree: 1, controls: ["degree", "sample", "drag"] },
  right: { degree: 3, controls: ["degree", "noise", "sample", "drag"] },
  overfit: { degree: 12, controls: ["degree", "n", "sample", "drag"] },
};

async function figure(ask: Ask, degree: number, controls: string[]): Promise<string> {
  const scene = patched(SAMPLE, { explore: { degree } });
  const outcome = ask("exhibit", scene, { plot: "fit", held: false });
  if ("problem" in outcome) throw new Error(outcome.problem.message);
  const figure = headed(outcome.value);
  const packed = {
    scene: await pack({ scene: visiblePart(scene), files: [] }),
    preview: await packPreview(outcome.value),
  };
  const picture = svgAddress(renderToString(<Picture figure={figure} size={PICTURE_SIZE} />));
  return figureTag({ base: "./", plot: "fit", controls, figure, ...packed }, picture);
}

/** The snippet for each slot of the article. */
export default async function snippets(ask: Ask): Promise<Record<string, string>> {
  const made: Record<string, string> = {};
  for (const [slot, { degree, controls }] of Object.entries(FIGURES)) {
    made[slot] = await figure(ask, degree, controls);
  }
  return made;
}
