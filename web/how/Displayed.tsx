/** Statements on a line of their own. MathML breaks no lines, so they are cut into pieces. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Display } from "../generated/contract";
import { highlightedRow } from "../plot/highlight";
import { Formula, LINK, type MathNode } from "./mathml";

type Break = (node: MathNode, previous: MathNode) => boolean;

const isSign = (node: MathNode, signs: string) => node.tag === "mo" && signs.includes(node.text);
const atRelation: Break = (node) => isSign(node, "=≈");
const atTerm: Break = (node, previous) =>
  (isSign(node, "+−") && previous.tag !== "mo") ||
  (node.tag === "mtable" && previous.tag === "mtable");

function cut(nodes: MathNode[], breaks: Break): MathNode[][] {
  const pieces: MathNode[][] = [];
  nodes.forEach((node, index) => {
    const previous = nodes[index - 1];
    if (!previous || breaks(node, previous)) pieces.push([]);
    pieces.at(-1)?.push(node);
  });
  return pieces;
}

function useOverflow(content: unknown) {
  const element = useRef<HTMLDivElement>(null);
  const [overflows, setOverflows] = useState(false);
  useLayoutEffect(() => {
    const box = element.current;
    if (!box) return;
    const observer = new ResizeObserver(() => setOverflows(box.scrollWidth > box.clientWidth));
    observer.observe(box);
    return () => observer.disconnect();
  }, [content]);
  return [element, overflows] as const;
}

export function rowsOf({ statements }: Display): number[] {
  const tables = statements.flat().filter((node) => node.tag === "mtable");
  return [...new Set(tables.flatMap((table) => table.rows))].filter((row) => row !== null);
}

/** The arrow keys do for the rows of a matrix what pointing does. */
function rowKeys(rows: number[]) {
  const lit = highlightedRow(LINK);
  return {
    "aria-label": "Matrices. The up and down arrows light up a row and its point.",
    onKeyDown(event: KeyboardEvent) {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (event.key === "Escape") lit.value = null;
      if (!step) return;
      event.preventDefault();
      const place = rows.indexOf(lit.value ?? 0);
      lit.value = rows.at(place < 0 ? Math.min(step, 0) : (place + step) % rows.length) ?? null;
    },
    onBlur() {
      lit.value = null;
    },
  };
}

export function Displayed({ display }: { display: Display }) {
  const [element, overflows] = useOverflow(display);
  const rows = rowsOf(display);
  const focusable = (overflows || rows.length > 0) && {
    role: "group" as const,
    tabIndex: 0,
    ...(rows.length ? rowKeys(rows) : { "aria-label": "Wide formula" }),
  };
  return (
    <div
      ref={element}
      class={`displayed ${display.kind} ${overflows ? "overflowing" : ""}`}
      {...focusable}
    >
      {display.statements.map((statement) => (
        <div class="statement">
          {cut(statement, atRelation).map((side) => (
            <div>
              {cut(side, atTerm).map((nodes) => (
                <Formula block nodes={nodes} />
              ))}
            </div>
          ))}
        </div>
      ))}
    </div>
  );
}
