/** What an entry of the shelf is called, and the line under that which tells it from its like. */
import { nameOf } from "../data/loading/names";
import { type DataScene, type ExploreScene, LESSONS } from "../generated/contract";
import type { Entry } from "./storage";

export function titleOf({ name, subject, section, lesson }: Entry): string {
  if (name) return name;
  const taught = LESSONS.find(({ key }) => key === lesson);
  if (taught) return `Lesson: ${taught.title}`;
  if (subject === "explore") {
    const { two_predictors, surface, curve } = (section as ExploreScene).source;
    return `Explore: ${two_predictors ? surface : curve}`;
  }
  const { source } = section as DataScene;
  if (!source) return "Your data";
  return [nameOf(source), source.options.sheet].filter(Boolean).join(", ");
}

export function summaryOf({ name, subject, section, time }: Entry): string {
  const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  if (subject === "explore") {
    const { degree, fits, equation, source, edits } = section as ExploreScene;
    const model = fits === "equation" && !source.two_predictors ? equation : `Degree ${degree}`;
    return `${model}, n = ${source.n + edits.added.length} · ${when}`;
  }
  const { source, model } = section as DataScene;
  return [name && source && nameOf(source), model.formula, when].filter(Boolean).join(" · ");
}
