import type { JSX } from "preact";
import type { Handles } from "../../generated/contract";
import { at, clamp, type Frame, percent } from "../frame";

/** A handle that has left the plot waits at the edge, where it can still be reached. */
export function handlePlace(mark: Handles, index: number, frame: Frame): [number, number] {
  return [
    clamp(frame.x(at(mark.x, index)), 0, frame.width),
    clamp(frame.y(at(mark.y, index)), 0, frame.height),
  ];
}

export function handles(mark: Handles, frame: Frame): JSX.Element {
  return (
    <g fill={frame.ink("paper")} stroke={frame.ink(mark)} stroke-width="3">
      {mark.names.map((name, index) => {
        const [left, top] = handlePlace(mark, index, frame);
        return (
          <circle
            key={name}
            cx={percent(left, frame.width)}
            cy={percent(top, frame.height)}
            r="8"
          />
        );
      })}
    </g>
  );
}
