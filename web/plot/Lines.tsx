import type { JSX, SVGAttributes } from "preact";
import { LINE } from "./text";

interface Props extends SVGAttributes<SVGTextElement> {
  lines: string[];
  /** Of the first line, or with `rise` 0.5 of the middle and with 1 of the last. */
  dy?: number;
  rise?: number;
  step?: number;
}

export function Lines({ lines, dy = 0, rise = 0, step = LINE, ...rest }: Props): JSX.Element {
  return (
    <>
      {lines.map((line, index) => (
        <text key={index} {...rest} dy={dy + (index - rise * (lines.length - 1)) * step}>
          {line}
        </text>
      ))}
    </>
  );
}
