// What the page asks of Python, and how the answer is read.
import type { Panels, Problem } from "../generated/contract.ts";

export type PanelName = keyof Panels;
export type Outcome<Value> = { value: Value } | { problem: Problem };
export type Questions = { [Name in PanelName]?: Panels[Name]["arguments"] };
export type Reply = { [Name in PanelName]?: Outcome<Panels[Name]["value"]> };

/** A reply as Python writes it: JSON whose arrays lie in the buffer. */
export interface Written {
  text: string;
  buffer: ArrayBuffer;
}

const ARRAYS = {
  float64: Float64Array,
  float32: Float32Array,
  int32: Int32Array,
  uint8: Uint8Array,
};
type Reference = [element: keyof typeof ARRAYS, offset: number, length: number];

export function readReply({ text, buffer }: Written): Reply {
  // A walk of our own is several times quicker than a reviver, which is called on every number.
  const revive = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(revive);
    if ("$array" in value) {
      const [element, offset, length] = value.$array as Reference;
      return new ARRAYS[element](buffer, offset, length);
    }
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key.replace(/^\$/, ""), revive(item)]),
    );
  };
  return revive(JSON.parse(text)) as Reply;
}

/** The reply that gives one reason for every panel asked. */
export function refusal(questions: Questions, message: string): Reply {
  const problem: Problem = { message, field: null, span: null, rows: [] };
  return Object.fromEntries(Object.keys(questions).map((name) => [name, { problem }]));
}
