/** A figure as a standalone SVG document, with its title and legend, in plain light colours. */
import type { JSX } from "preact";
import type { Angles, Figure, Figure3D } from "../generated/contract";
import { leastHeight, leftMargin, MARGIN } from "./Axes";
import { FIRST_ANGLES } from "./camera";
import { draw } from "./drawing";
import type { Size } from "./frame";
import { keyed, SWATCH, swatch } from "./legend";
import { paperInk } from "./palette";
import { LETTER_WIDTH, shortened } from "./ticks";

export interface PictureProps {
  figure: Figure | Figure3D;
  size: Size;
  angles?: Angles;
  titled?: boolean;
}

const PADDING = 10;
const LINE = 22;

export function Picture({
  figure,
  size,
  angles = FIRST_ANGLES,
  titled = true,
}: PictureProps): JSX.Element {
  const left = PADDING + leftMargin(figure);
  const width = size.width - left - MARGIN.right - PADDING;
  let [x, y] = [0, PADDING + (titled ? LINE + 4 : 0)];
  const keys = keyed(figure).map((mark) => {
    const text = shortened(mark.label, width - SWATCH.width);
    const length = SWATCH.width + 16 + text.length * LETTER_WIDTH;
    if (x && x + length > width) [x, y] = [0, y + LINE];
    x += length;
    return (
      <g key={mark.label} transform={`translate(${left + x - length} ${y + 4})`}>
        {swatch(mark, paperInk)}
        <text x={SWATCH.width + 5} y="10" fill={paperInk("muted")}>
          {text}
        </text>
      </g>
    );
  });
  const top = y + (keys.length ? LINE : 0) + MARGIN.top;
  const below = PADDING + (figure.kind === "flat" ? MARGIN.bottom : 0);
  const area = { width, height: Math.max(size.height - top - below, leastHeight(figure)) };
  const height = top + area.height + below;
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={size.width}
      height={height}
      viewBox={`0 0 ${size.width} ${height}`}
      font-family="system-ui, Helvetica, Arial, sans-serif"
      font-size="12"
      role="img"
    >
      <title>{figure.title}</title>
      <desc>{figure.description}</desc>
      <rect width="100%" height="100%" fill={paperInk("paper")} />
      {titled && (
        <text x={left} y={PADDING + 15} font-size="15" font-weight="600" fill={paperInk("text")}>
          {shortened(figure.title, width * 0.8)}
        </text>
      )}
      {keys}
      <svg x={left} y={top} {...area} overflow="visible" aria-hidden="true">
        {draw(figure, area, angles, paperInk).svg}
      </svg>
    </svg>
  );
}
