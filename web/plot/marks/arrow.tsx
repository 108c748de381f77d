import type { JSX } from "preact";
import type { Arrow } from "../../generated/contract";
import type { Frame } from "../frame";
import { tidy } from "../path";
import { lettering } from "./labels";

const HEAD = 11;

export function arrow(
  mark: Arrow,
  start: [number, number],
  end: [number, number],
  frame: Frame,
): JSX.Element | null {
  const across = end[0] - start[0];
  const down = end[1] - start[1];
  const length = tidy(Math.hypot(across, down));
  if (Number.isNaN(length)) return null;
  const head = Math.min(HEAD, length);
  const turn = (Math.atan2(down, across) * 180) / Math.PI;
  const colour = frame.ink(mark);
  return (
    <g>
      <g transform={`translate(${end.map(tidy).join(" ")}) rotate(${turn})`}>
        <path d={`M${-length} 0H${-head}`} stroke={colour} stroke-width="2.5" />
        <path d={`M0 0l${-head} ${head * 0.42}v${-head * 0.84}z`} fill={colour} />
      </g>
      <g font-size="14">
        {lettering(mark.text, start[0] + across * 0.6, start[1] + down * 0.6, mark, frame)}
      </g>
    </g>
  );
}
