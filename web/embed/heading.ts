import { equationText } from "../controls/Equation";
import type { Exhibit } from "../generated/contract";

const LONGEST_EQUATION = 56;

/** An equation heads its figure if it is short. A long one would crowd the plot out. */
export function shortEquation({ equation }: Exhibit): Exhibit["equation"] {
  return equationText(equation).length <= LONGEST_EQUATION ? equation : [];
}

/** The figure for a static picture, which has no other place for the equation than its title. */
export function headed(exhibit: Exhibit): Exhibit["figure"] {
  const { figure, cautions } = exhibit;
  const title = (!figure.titled && equationText(shortEquation(exhibit))) || figure.title;
  return { ...figure, title: cautions.length ? `${figure.title}: this fit is in doubt` : title };
}
