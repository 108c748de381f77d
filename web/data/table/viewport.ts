/** Where rows and columns lie in the scrolling box, and how it is scrolled to them. */
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { HEADER, type Place } from "./selection";
import { STRETCH, startForLine, startForPlace } from "./stretch";

export const ROW_HEIGHT = 32;
export const HEADER_HEIGHT = 60;
/** No wheel or finger scrolls so far in one step, so the scroll bar is being dragged. */
const JUMP = 2000;
const REST_MS = 150;

export function createViewport(lines: ReadonlySignal<number>, widths: ReadonlySignal<number[]>) {
  const box = { current: null as HTMLDivElement | null };
  const wantedStart = signal(0);
  const drawn = computed(() => Math.min(lines.value, STRETCH));
  const start = computed(() => Math.min(wantedStart.value, lines.value - drawn.value));
  /** The width of the row numbers, with their ticks. */
  const gutter = computed(() => 38 + 8 * Math.max(String(lines.value).length, 2));
  /** The left edge of each column, and the right edge of the last. */
  const edges = computed(() => {
    let edge = gutter.value;
    return [edge, ...widths.value.map((width) => (edge += width))];
  });
  let lastTop = 0;
  let resting: ReturnType<typeof setTimeout> | undefined;

  const topLine = () => start.peek() + (box.current?.scrollTop ?? 0) / ROW_HEIGHT;
  const pageLines = () => ((box.current?.clientHeight ?? 0) - HEADER_HEIGHT) / ROW_HEIGHT;

  function scrollTo(line: number): void {
    if (!box.current) return;
    wantedStart.value = startForLine(line, lines.peek());
    box.current.scrollTop = (line - start.peek()) * ROW_HEIGHT;
    lastTop = box.current.scrollTop;
    // The browser's own event comes a frame late, after the wrong rows have been asked for.
    box.current.dispatchEvent(new Event("scroll"));
  }

  function rest(): void {
    // It has moved again, and the event that says how far is still to come.
    if (box.current?.scrollTop !== lastTop) return;
    if (startForLine(topLine(), lines.peek()) !== start.peek()) scrollTo(topLine());
  }

  return {
    box,
    drawn,
    start,
    gutter,
    edges,
    pageLines,

    onScroll(): void {
      const { scrollTop, scrollHeight, clientHeight } = box.current as HTMLElement;
      const atEnd = scrollTop <= 0 || scrollTop + clientHeight >= scrollHeight - 1;
      if (atEnd || Math.abs(scrollTop - lastTop) > JUMP)
        wantedStart.value = startForPlace(scrollTop / ROW_HEIGHT, lines.peek());
      lastTop = scrollTop;
      clearTimeout(resting);
      resting = setTimeout(rest, REST_MS);
    },

    /** Scrolls no further than it takes to bring a cell into sight. */
    reveal({ row, column }: Place): void {
      const element = box.current;
      if (!element) return;
      const [left, right] = edges.peek().slice(column, column + 2);
      if (column !== HEADER && left !== undefined && right !== undefined) {
        const least = Math.max(element.scrollLeft, right - element.clientWidth);
        element.scrollLeft = Math.min(least, left - gutter.peek());
      }
      const line = Math.min(Math.max(topLine(), row + 1 - pageLines()), row);
      if (row !== HEADER && line !== topLine()) scrollTo(line);
    },

    /** The cell under a pointer, which may be beyond the box or under the headers. */
    placeAt({ clientX, clientY }: MouseEvent): Place {
      const element = box.current as HTMLElement;
      const { left, top } = element.getBoundingClientRect();
      const across = clientX - left + element.scrollLeft;
      const row = Math.floor(topLine() + (clientY - top - HEADER_HEIGHT) / ROW_HEIGHT);
      const column = edges.peek().findLastIndex((edge) => edge <= across);
      return { row: Math.max(row, 0), column: Math.max(column, 0) };
    },
  };
}
