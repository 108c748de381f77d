import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Range } from "../generated/contract";
import { useGesture } from "../state/gesture";
import { formatLimit, isAmbiguous, parseNumber } from "./numbers";
import { ProblemMessage } from "./ProblemMessage";

export interface NumberFieldProps {
  label: string;
  value: number | null;
  onChange(value: number): void;
  /** With this, the box may be left empty. */
  onClear?(): void;
  /** What the label is about, for those who cannot see that. */
  subject?: string;
  placeholder?: string;
  /** What may be typed. */
  limit?: Range;
  whole?: boolean;
  /** Apply only a finished entry, where each one starts a search. */
  patient?: boolean;
  children?: ComponentChildren;
}

/** On its way to being a number, so not yet worth a complaint. */
const UNFINISHED = /^\s*[-−+]?[.,]?$|[\d.]e[-+]?$/i;

function complaint(text: string, { limit, whole }: NumberFieldProps): string | undefined {
  const value = parseNumber(text, whole);
  if (!whole && isAmbiguous(text))
    return `Type ${text.replace(",", "")} or ${text.replace(",", ".")}, whichever you mean.`;
  if (!Number.isFinite(value)) return "Type a number, such as 2.5.";
  if (whole && !Number.isInteger(value)) return "Type a whole number.";
  if (!limit || (limit.low <= value && value <= limit.high)) return undefined;
  const [low, high] = [limit.low, limit.high].map((end) => formatLimit(end, whole));
  return `Type a number from ${low} to ${high}.`;
}

/** A number that applies as it is typed. What cannot be used is explained, and changes nothing. */
export function NumberField(props: NumberFieldProps) {
  const { label, value, onChange, onClear, subject, placeholder, whole, patient, children } = props;
  const gesture = useGesture();
  const id = useId();
  const box = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState<string | null>(null);
  /** The value from before this entry, once some of the entry has been applied. */
  const before = useRef<number | null | undefined>(undefined);
  const unfinished = draft === null || UNFINISHED.test(draft);
  const message = unfinished ? undefined : complaint(draft, props);
  const text = draft ?? String(value ?? "");

  // A refused entry stays, with its reason, until the value is changed by other means.
  useLayoutEffect(() => {
    if (!box.current?.matches(":focus")) setDraft(null);
  }, [value]);

  const apply = (number: number | null) => (number === null ? onClear?.() : onChange(number));
  const clears = (typed: string | null) => Boolean(onClear) && typed?.trim() === "";

  /** "30" passes through "3" on its way to being refused. */
  function takeBack(): void {
    if (before.current !== undefined && !gesture.cancel()) apply(before.current);
    before.current = undefined;
  }

  function type(typed: string): void {
    setDraft(typed);
    if (patient) return;
    if (clears(typed) || !complaint(typed, props)) {
      if (before.current === undefined) before.current = value;
      gesture.extend("typing", () => apply(clears(typed) ? null : parseNumber(typed, whole)));
    } else if (!UNFINISHED.test(typed)) takeBack();
  }

  function finish(): void {
    if (unfinished && !clears(draft)) takeBack();
    else if (patient && !unfinished && !message) onChange(parseNumber(draft, whole));
    if (!message) setDraft(null);
    before.current = undefined;
    gesture.end();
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
        placeholder={placeholder}
        aria-label={subject && `${subject}: ${label}`}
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
