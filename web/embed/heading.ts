import { equationText } from "../controls/Equation";
import type { Exhibit } from "../generated/contract";

const LONGEST_EQUATION = 56;

/** An equation heads its figure if it is short. A long one would crowd the plot out. */
export function shortEquation({ equation }: Exhibit): Exhibit["equation"] {
  return equationText(equation).length <= LONGEST_EQUATION ? equation : [];
}

/** The figure for a static picture, which has no other place for the equation than its title. */
export function headed(exhibit: Exhibit): Exhibit["figure"] {
  return { ...exhibit.figure, title: equationText(shortEquation(exhibit)) || exhibit.figure.title };
}
