import type { JSX } from "preact";
import { GROUP_MARKERS, type Points } from "../../generated/contract";
import { at, clamp, type Frame, inside } from "../frame";
import { pair, STROKE, tidy } from "../path";

// Overlaps darken only between layers. Strips let the browser skip most dots in each tile.
const LAYERS = 3;
const STRIPS = 8;
const MOST_OUTLINED = 250;
const MOST_ROUND = 500;
/** The round cap of a stroke of next to no length. */
const DOT = "h.01";
/** Points that the fit did not use differ in shape, as colour may stand for a category. */
const GLYPHS: Partial<Record<Points["role"], string>> = {
  test: "m-3-3h6v6h-6z",
  excluded: "m-3.5-3.5l7 7m0-7l-7 7",
  flagged: "m0-5l5 5l-5 5l-5-5z",
  extended: "m-4 0a4 4 0 0 0 8 0a4 4 0 0 0-8 0",
};

/** In a crowd, dots are so small that an octagon looks round, and it paints four times as fast. */
function octagon(width: number): string {
  const [side, cut] = [tidy(0.41 * width), tidy(0.29 * width)];
  const start = `m-${side / 2}-${tidy(width / 2)}`;
  return `${start}h${side}l${cut} ${cut}v${side}l-${cut} ${cut}h-${side}l-${cut}-${cut}v-${side}z`;
}

function marker(corners: [number, number][], width: number): string {
  let [left, top] = [0, 0];
  const steps = corners.map(([x, y]) => {
    const step = pair((x * width) / 2 - left, (-y * width) / 2 - top);
    [left, top] = [(x * width) / 2, (-y * width) / 2];
    return step;
  });
  return `m${steps.join(" ")}z`;
}

export function points(mark: Points, frame: Frame, crowd = mark.x.length): JSX.Element {
  const glyph = GLYPHS[mark.role];
  const roomy = clamp(frame.width / 500, 0.8, 1);
  const size = glyph ? 1.6 : clamp(18 * crowd ** -0.19, 3, 10) * roomy;
  const corners = (!glyph && GROUP_MARKERS[mark.group ?? 0]) || [];
  const filled = corners.length > 0 || (!glyph && crowd > MOST_ROUND);
  const shape = glyph ?? (corners.length ? marker(corners, size) : filled ? octagon(size) : DOT);
  const strips = mark.x.length > MOST_OUTLINED ? STRIPS : 1;
  const paths: string[] = new Array(strips * LAYERS).fill("");
  for (let i = 0; i < mark.x.length; i++) {
    const left = frame.x(at(mark.x, i));
    const top = frame.y(at(mark.y, i));
    if (!inside(frame, left, top)) continue;
    const strip = clamp(Math.floor((left / frame.width) * strips), 0, strips - 1);
    paths[strip * LAYERS + (i % LAYERS)] += `M${pair(left, top)}${shape}`;
  }
  const outlined = crowd <= MOST_OUTLINED;
  const opacity = mark.role !== "data" ? 1 : outlined ? 0.8 : 0.55;
  const paint = filled
    ? { fill: frame.ink(mark), "fill-opacity": opacity }
    : { stroke: frame.ink(mark), "stroke-width": tidy(size), "stroke-opacity": opacity };
  return (
    <g class={`plot-${mark.role}`} stroke-linecap="round">
      {outlined && (
        <path
          {...STROKE}
          d={paths.join("")}
          stroke={frame.ink("paper")}
          stroke-width={filled ? 2 : size + 2}
        />
      )}
      <g {...paint}>
        {paths.map((d, layer) => d && <path {...(!filled && STROKE)} key={layer} d={d} />)}
      </g>
    </g>
  );
}
