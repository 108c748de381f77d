import type { JSX } from "preact";
import type { Density } from "../../generated/contract";
import { at, type Frame } from "../frame";

const SHADES = 14;
const FAINTEST = 0.28;

/** One path for each shade, made of runs of cells. A cell with a single point still shows. */
export function density(mark: Density, frame: Frame): JSX.Element {
  const { columns, counts } = mark;
  const lines = counts.length / columns;
  const fullest = counts.reduce((most, count) => Math.max(most, count), 2);
  const shade = (cell: number) => Math.ceil(SHADES * Math.sqrt(at(counts, cell) / fullest));
  const paths: string[] = new Array(SHADES).fill("");
  for (let start = 0, end = 1; start < counts.length; start = end++) {
    const level = shade(start);
    while (end % columns && shade(end) === level) end++;
    const run = end - start;
    if (level)
      paths[level - 1] += `M${start % columns} ${Math.floor(start / columns)}h${run}v1h-${run}`;
  }
  return (
    <g
      class="plot-density"
      fill={frame.ink(mark)}
      shape-rendering="crispEdges"
      transform={`matrix(${frame.width / columns} 0 0 ${-frame.height / lines} 0 ${frame.height})`}
    >
      {paths.map((d, level) => (
        <path key={level} d={d} fill-opacity={FAINTEST + ((1 - FAINTEST) * level) / (SHADES - 1)} />
      ))}
    </g>
  );
}
