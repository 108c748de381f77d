import type { JSX } from "preact";
import type { Points } from "../../generated/contract";
import { at, clamp, type Frame, inside } from "../frame";
import { pair, STROKE, tidy } from "../path";

// Overlaps darken only between layers. Strips let the browser skip most dots in each tile.
const LAYERS = 3;
const STRIPS = 8;
const MOST_OUTLINED = 250;

/** A dot is the round cap of a stroke of no length. Test rows are square, excluded ones crossed. */
export function points(mark: Points, frame: Frame, crowd = mark.x.length): JSX.Element {
  const crossed = mark.role === "excluded";
  const shape = crossed ? "m-3.5-3.5l7 7m0-7l-7 7" : "h.01";
  const strips = mark.x.length > MOST_OUTLINED ? STRIPS : 1;
  const paths: string[] = new Array(strips * LAYERS).fill("");
  for (let i = 0; i < mark.x.length; i++) {
    const left = frame.x(at(mark.x, i));
    const top = frame.y(at(mark.y, i));
    if (!inside(frame, left, top)) continue;
    const strip = clamp(Math.floor((left / frame.width) * strips), 0, strips - 1);
    paths[strip * LAYERS + (i % LAYERS)] += `M${pair(left, top)}${shape}`;
  }
  const square = mark.role === "test";
  const roomy = clamp(frame.width / 500, 0.8, 1);
  const size = crossed ? 1.8 : clamp(18 * crowd ** -0.19, 3, 10) * roomy * (square ? 0.88 : 1);
  const outlined = crowd <= MOST_OUTLINED;
  const observed = mark.role === "data" || square;
  return (
    <g class={`plot-${mark.role}`} stroke-linecap={square ? "square" : "round"}>
      {outlined && (
        <path {...STROKE} d={paths.join("")} stroke={frame.ink("paper")} stroke-width={size + 2} />
      )}
      <g stroke={frame.ink(mark)} stroke-width={tidy(size)}>
        {paths.map((d, layer) => (
          <path
            {...STROKE}
            key={layer}
            d={d}
            stroke-opacity={!observed ? 1 : outlined ? 0.8 : 0.55}
          />
        ))}
      </g>
    </g>
  );
}
