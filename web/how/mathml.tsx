/** Mathematics from Python, as MathML elements. Every text goes in as text. */
import { type ComponentChildren, h, type JSX } from "preact";
import type { MathLayout, MathTable, MathToken } from "../generated/contract";
import { highlightedRow } from "../plot/highlight";

export type MathNode = MathToken | MathLayout | MathTable;

/** The name under which this view's plots and matrices share their lit row. */
export const LINK = "how";

const SIGNS = /^[=≈+−]$/;
// Or browsers swap in a special italic character that few fonts have.
const PLAIN_LETTER = { mathvariant: "normal" };
const SPACES: Record<string, string> = {
  "/": "0",
  "|": "0",
  "∂": "0",
  "·": "0.06em",
  "⇒": "0.9em",
};

/** Nothing is left to stretch or to the browser's dictionary, which expect a maths font. */
function operator(text: string) {
  const space = SPACES[text];
  const size = text === "∑" ? "125%" : undefined;
  return { stretchy: "false", largeop: "false", lspace: space, rspace: space, mathsize: size };
}

export function typeset(node: MathNode): JSX.Element {
  if (node.tag === "mtable") return <Matrix table={node} />;
  if ("children" in node) return h(node.tag, null, ...node.children.map(typeset));
  const attributes = { mo: operator(node.text), mi: PLAIN_LETTER, mn: {}, mtext: {} }[node.tag];
  return h(node.tag, { class: node.style, ...attributes }, node.text);
}

/** A piece of a formula. One that was broken off before a sign keeps the space around it. */
export function Formula({ nodes, block }: { nodes: MathNode[]; block?: boolean }) {
  const [first] = nodes;
  const signed = first?.tag === "mo" && SIGNS.test(first.text);
  return (
    <math class={block ? "block" : undefined}>
      {signed && <mi />}
      {nodes.map(typeset)}
    </math>
  );
}

/** Lights up with its row's point, and lights that point when pointed at. */
export function linkedRow(row: number | null) {
  const lit = highlightedRow(LINK);
  const attributes = lit.value === row && { "data-lit": "" };
  if (row === null) return {};
  return {
    ...attributes,
    "data-row": row,
    onPointerEnter: () => {
      lit.value = row;
    },
    onPointerLeave: (event: PointerEvent) => {
      // A finger leaves as soon as it lifts, and the reader still wants to see the point.
      if (event.pointerType !== "touch") lit.value = null;
    },
  };
}

function Line({ row, children }: { row: number | null; children: ComponentChildren }) {
  return <mtr {...linkedRow(row)}>{children}</mtr>;
}

/**
 * Brackets are the borders of empty cells, since real ones stretch only in a maths font.
 * A strut gives every line one height, so that the rows of neighbouring matrices stay level.
 */
function Matrix({ table }: { table: MathTable }) {
  const { cells, rows, headings, brackets, numbered, name } = table;
  const line = (nodes: MathNode[], row: number | null, edges: boolean) => (
    <>
      {numbered && <mtd class="row-number">{row && <mn>{row}</mn>}</mtd>}
      {brackets && <mtd class={edges ? "opening" : "gap"} />}
      {nodes.map((node, index) => (
        <mtd>
          {typeset(node)}
          {index === nodes.length - 1 && <mspace height="1.1em" depth="0.45em" />}
        </mtd>
      ))}
      {brackets && <mtd class={edges ? "closing" : "gap"} />}
    </>
  );
  return (
    <mtable class={brackets ? undefined : "system"} data-name={name}>
      {headings.length > 0 && <mtr class="headings">{line(headings, null, false)}</mtr>}
      {cells.map((nodes, index) => (
        <Line row={rows[index] ?? null}>{line(nodes, rows[index] ?? null, true)}</Line>
      ))}
    </mtable>
  );
}
