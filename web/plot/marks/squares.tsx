import type { JSX } from "preact";
import type { Squares } from "../../generated/contract";
import { at, clamp, type Frame } from "../frame";
import { layered, STROKE, tidy } from "../path";

const LAYERS = 12;

export function squares(mark: Squares, frame: Frame): JSX.Element {
  const paths = layered(mark.x.length, LAYERS, (i) => {
    const left = tidy(frame.x(at(mark.x, i)));
    const point = tidy(frame.y(at(mark.y, i)));
    const curve = tidy(frame.y(at(mark.fitted, i)));
    const side = tidy(Math.abs(point - curve));
    if (Number.isNaN(left + side)) return "";
    // Squares open towards the side that has room, so that their areas can be compared.
    const start = left + side > frame.width ? tidy(left - side) : left;
    return `M${start} ${Math.min(point, curve)}h${side}v${side}h-${side}z`;
  });
  const colour = frame.ink(mark);
  const strength = clamp(6 / Math.sqrt(mark.x.length), 0.3, 1);
  return (
    <g
      class="plot-squares"
      stroke={colour}
      stroke-opacity={0.6 * strength}
      fill-opacity={0.14 * strength}
    >
      {paths.map((d, layer) => (
        <path {...STROKE} key={layer} d={d} fill={colour} />
      ))}
    </g>
  );
}
