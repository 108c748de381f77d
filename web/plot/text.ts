/** Text that goes on to further lines where it has no room. */

/** A generous average, since nothing can be measured at build time. */
export const LETTER_WIDTH = 6.8;
export const LINE = 14;
const MOST_LINES = 8;

/** It breaks at a space, else after a sign, else anywhere. */
export function wrapped(text: string, room: number): string[] {
  const most = Math.max(Math.floor(room / LETTER_WIDTH + 0.01), 4);
  if (text.length <= most) return [text];
  const piece = `\\S.{0,${most - 1}}(?=\\s|$)|\\S.{${most >> 1},${most - 2}}[-_.:/]|\\S.{0,${most - 1}}`;
  const lines: string[] = text.match(new RegExp(piece, "gsu")) ?? [""];
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), "…"] : lines;
}
