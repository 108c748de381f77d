const QUOTED_NAME = /`(?:[^`\\]|\\.)*`/gs;
const TEXT = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/s;
const COLUMN = `(?:${QUOTED_NAME.source}|[^\\s,()=\`"']+)`;
const FACTOR = new RegExp(
  `(${QUOTED_NAME.source})|(?:factor|relevel)\\((?:(?:as\\.)?factor\\((${COLUMN})\\)|(${COLUMN}))` +
    `\\s*,(?:${TEXT.source}|${QUOTED_NAME.source}|[^()\`"'])*\\)`,
  "gs",
);
const POLY = /poly\((?:[^(),]|\([^(),]*\))*,\s*(?:degree\s*=\s*)?\d+/g;

/**
 * A formula that names no level of a category. The address is written without Python, and while
 * the formula is half typed, so anything that might still hold one gives no formula at all.
 */
export function withoutBaselines(formula: string): string {
  const plain = formula.replace(FACTOR, (_, name, inner, column) =>
    name ? name : `factor(${inner ?? column})`,
  );
  const rest = plain.replace(QUOTED_NAME, "name");
  return /["'`“”‘’]|ref\s*=|==/.test(rest) || rest.replace(POLY, "").includes(",") ? "" : plain;
}
