import type { JSX } from "preact";
import type { Bundle } from "../../generated/contract";
import { clamp, type Frame } from "../frame";
import { layered, polyline, STROKE } from "../path";

const LAYERS = 100;

export function bundle(mark: Bundle, frame: Frame): JSX.Element {
  const length = mark.x.length;
  const curves = length && mark.y.length / length;
  const paths = layered(curves, LAYERS, (i) =>
    polyline(frame, mark.x, mark.y.subarray(i * length, (i + 1) * length)),
  );
  return (
    <g
      class="plot-bundle"
      stroke={frame.ink(mark)}
      stroke-opacity={clamp(1.5 / curves ** 0.5, 0.05, 0.7)}
    >
      {paths.map((d, layer) => (
        <path {...STROKE} key={layer} d={d} />
      ))}
    </g>
  );
}
