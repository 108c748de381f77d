/** The row that is lit in every plot and table with the same link. */
import { type Signal, signal } from "@preact/signals";

const links = new Map<string, Signal<number | null>>();

export function highlightedRow(link = "rows"): Signal<number | null> {
  const row = links.get(link) ?? signal(null);
  links.set(link, row);
  return row;
}
