import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Limit } from "../generated/contract";
import { useStore } from "../state/store";
import { formatCount, parseNumber } from "./numbers";
import { ProblemMessage } from "./ProblemMessage";

export interface NumberFieldProps {
  label: string;
  value: number | null;
  onChange(value: number): void;
  /** What may be typed. */
  limit?: Pick<Limit, "low" | "high">;
  whole?: boolean;
  children?: ComponentChildren;
}

function complaint(value: number, { limit, whole }: NumberFieldProps): string | undefined {
  if (!Number.isFinite(value)) return "Type a number, such as 2.5, with no commas.";
  if (whole && !Number.isInteger(value)) return "Type a whole number.";
  if (!limit || (limit.low <= value && value <= limit.high)) return undefined;
  const [low, high] = [limit.low, limit.high].map((end) =>
    Math.abs(end) < 1e9 || whole ? formatCount(end) : end.toExponential().replace("+", ""),
  );
  return `Type a number from ${low} to ${high}.`;
}

/** A number that applies as it is typed. What cannot be used is explained, and changes nothing. */
export function NumberField(props: NumberFieldProps) {
  const { label, value, onChange, whole, children } = props;
  const { history } = useStore();
  const id = useId();
  const box = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState<string | null>(null);
  const unfinished = draft === null || /^\s*[-−+]?\.?$|e[-+]?$/i.test(draft);
  const message = unfinished ? undefined : complaint(parseNumber(draft), props);
  const text = draft ?? String(value ?? "");

  // A refused entry stays, with its reason, until the value is changed by other means.
  useLayoutEffect(() => {
    if (!box.current?.matches(":focus")) setDraft(null);
  }, [value]);

  function type(typed: string): void {
    setDraft(typed);
    const number = parseNumber(typed);
    if (complaint(number, props)) return;
    history.begin("typing");
    onChange(number);
  }

  function finish(): void {
    if (!message) setDraft(null);
    if (history.gesture.peek() === "typing") history.end();
  }

  return (
    <div class="field number-field">
      <label for={id}>{label}</label>
      <input
        id={id}
        ref={box}
        type="text"
        inputMode={whole ? "numeric" : undefined}
        autocomplete="off"
        style={{ width: `${Math.min(Math.max(text.length, 5), 18) + 2.5}ch` }}
        value={text}
        aria-invalid={Boolean(message)}
        aria-describedby={message && `${id}-problem`}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={finish}
        onKeyDown={(event) => event.key === "Enter" && finish()}
      />
      {children}
      <ProblemMessage id={`${id}-problem`} problem={message ? { message } : undefined} />
    </div>
  );
}
