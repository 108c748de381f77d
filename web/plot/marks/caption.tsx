import type { JSX } from "preact";
import type { Caption } from "../../generated/contract";
import type { Frame } from "../frame";
import { Lines } from "../Lines";
import { wrapped } from "../text";
import { halo } from "./labels";

export function caption({ lines, right, low }: Caption, frame: Frame): JSX.Element {
  return (
    <g class="plot-caption" fill={frame.ink("text")} {...halo(frame)}>
      <Lines
        lines={lines.flatMap((line) => wrapped(line, frame.width))}
        x={right ? "98%" : "2%"}
        y={low ? "100%" : 0}
        dy={low ? -10 : 17}
        rise={Number(low)}
        step={17}
        text-anchor={right ? "end" : "start"}
      />
    </g>
  );
}
