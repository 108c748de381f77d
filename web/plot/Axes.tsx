/** Grid lines, tick labels and axis titles around a flat plot. */
import type { JSX } from "preact";
import type { Figure, Figure3D } from "../generated/contract";
import { clamp, type Frame, percent } from "./frame";
import { LETTER_WIDTH, shortened, type Ticks, ticks } from "./ticks";

/** The same for every plot with numbers up its side, so that stacked plots line up. */
export const MARGIN = { left: 62, right: 14, top: 8, bottom: 42 };
const WIDEST_LEVEL = 130;
const LEVEL_HEIGHT = 20;
const TALLEST = 1200;

/** Names up the side each need a line of their own. */
export function leastHeight(figure: Figure | Figure3D): number {
  return clamp(figure.y.levels.length * LEVEL_HEIGHT, 40, TALLEST);
}

export function leftMargin(figure: Figure | Figure3D): number {
  if (figure.kind === "solid") return MARGIN.right;
  const longest = Math.max(0, ...figure.y.levels.map((level) => level.length));
  return clamp(longest * LETTER_WIDTH + 28, MARGIN.left, WIDEST_LEVEL + 28);
}

function thinned({ marks }: Ticks, most: number): Ticks["marks"] {
  const step = Math.ceil(marks.length / Math.max(most, 2));
  return marks.filter((_, index) => index % step === 0);
}

export function Axes({ figure, frame }: { figure: Figure; frame: Frame }): JSX.Element {
  const { width, height, ink } = frame;
  const across = ticks(figure.x, clamp(width / 100, 3, 9));
  const up = ticks(figure.y, clamp(height / 64, 2.5, 7));
  const columns = thinned(across, width / 34);
  const lines = thinned(up, height / 14);
  const levelRoom = figure.x.kind === "category" ? width / columns.length : width;
  const left = (value: number) => percent(frame.x(value), width);
  const top = (value: number) => percent(frame.y(value), height);
  return (
    <g>
      <g stroke={ink("grid")} shape-rendering="crispEdges">
        {columns.map(({ value }) => (
          <line key={value} x1={left(value)} x2={left(value)} y2="100%" />
        ))}
        {lines.map(({ value }) => (
          <line key={`y${value}`} x2="100%" y1={top(value)} y2={top(value)} />
        ))}
        <line x2="100%" y1="100%" y2="100%" stroke={ink("guide")} stroke-opacity="0.6" />
      </g>
      <g fill={ink("muted")} text-anchor="middle">
        {columns.map(({ value, text }) => (
          <text key={value} x={left(value)} y="100%" dy="17">
            {shortened(text, levelRoom)}
          </text>
        ))}
        {lines.map(({ value, text }) => (
          <text key={`y${value}`} x="-7" y={top(value)} dy="4" text-anchor="end">
            {shortened(text, WIDEST_LEVEL)}
          </text>
        ))}
      </g>
      <g fill={ink("text")} text-anchor="middle" font-weight="550">
        <text x="50%" y="100%" dy="36">
          {shortened(across.title, width + MARGIN.right * 2)}
        </text>
        <svg y="50%" overflow="visible" aria-hidden="true">
          <text transform="rotate(-90)" y={12 - leftMargin(figure)}>
            {shortened(up.title, height + MARGIN.bottom)}
          </text>
        </svg>
      </g>
    </g>
  );
}
