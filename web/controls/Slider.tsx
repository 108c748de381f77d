import { useRef } from "preact/hooks";
import { useGesture } from "../state/gesture";
import { NumberField, type NumberFieldProps } from "./NumberField";
import { toDecimals } from "./numbers";

interface SliderProps extends NumberFieldProps {
  /** Where the thumb can rest, in rising order. A typed value may lie between or beyond. */
  stops: readonly number[];
}

/** Evenly spaced stops, free of rounding dust. */
export function steps(low: number, high: number, step = 1): number[] {
  const length = Math.round((high - low) / step) + 1;
  return Array.from({ length }, (_, index) => toDecimals(low + index * step, 10));
}

/** A slider whose value can also be typed. One drag, or one run of keys, is one step of undo. */
export function Slider({ stops, ...field }: SliderProps) {
  const gesture = useGesture();
  const byKeys = useRef(false);
  const last = stops.length - 1;
  const reached = stops.findIndex((stop) => stop >= (field.value ?? 0));
  const position = reached < 0 ? last : reached;

  function slide(to: number): void {
    gesture.extend(byKeys.current ? "keys" : "drag", () => field.onChange(stops[to] ?? 0));
  }

  return (
    <NumberField {...field}>
      <input
        type="range"
        max={last}
        value={position}
        aria-label={field.label}
        aria-valuetext={String(field.value ?? "undefined")}
        style={{ "--filled": `${(100 * position) / last}%` }}
        onInput={(event) => slide(event.currentTarget.valueAsNumber)}
        onKeyDown={() => {
          byKeys.current = true;
        }}
        onPointerDown={() => {
          byKeys.current = false;
        }}
        onChange={() => byKeys.current || gesture.end()}
        onBlur={gesture.end}
        // A drag that ends where it began fires no change event.
        onPointerUp={gesture.end}
        onTouchEnd={gesture.end}
      />
    </NumberField>
  );
}
