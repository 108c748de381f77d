/**
 * Browsers limit an element's height, so the scrolling box holds only a stretch of a long table.
 * The wheel and a finger move within the stretch, pixel for pixel. When they rest, the stretch is
 * moved under them, so that the scroll bar again stands for the place in the whole table.
 */

export const STRETCH = 100_000;
/** So many lines at each end scroll as in a short table, which leaves room for a long fling. */
const ENDS = 2000;

/** How far along from one end to the other, from 0 to 1. */
function share(place: number, count: number): number {
  return Math.min(Math.max((place - ENDS) / (count - 2 * ENDS), 0), 1);
}

/** The first line of the stretch that goes with a line at the top of the box. */
export function startForLine(line: number, lines: number): number {
  return lines > STRETCH ? Math.round(share(line, lines) * (lines - STRETCH)) : 0;
}

/** The same for a place within the stretch, to which the scroll bar has been dragged. */
export function startForPlace(place: number, lines: number): number {
  return lines > STRETCH ? Math.round(share(place, STRETCH) * (lines - STRETCH)) : 0;
}
