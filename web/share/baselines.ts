const QUOTED_NAME = /`(?:[^`\\]|\\.)*`/gs;
const TEXT = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/s;
const COLUMN = `(?:${QUOTED_NAME.source}|[^\\s,()=\`"']+)`;
const FACTOR = new RegExp(
  `(${QUOTED_NAME.source})|(?:factor|relevel)\\((?:(?:as\\.)?factor\\((${COLUMN})\\)|(${COLUMN}))` +
    `\\s*,(?:${TEXT.source}|${QUOTED_NAME.source}|[^()\`"'])*\\)`,
  "gs",
);
const TREATMENT = new RegExp(
  `(${QUOTED_NAME.source})|C\\(\\s*(${COLUMN})\\s*,\\s*Treatment` +
    `\\((?:${TEXT.source}|${QUOTED_NAME.source}|[^()\`"'])*\\)\\s*\\)`,
  "gs",
);
// The second arguments that are no cell. Each pattern captures what comes before its argument.
const ARGUMENT = /(?:[^(),]|\([^(),]*\))*/.source;
const SETTINGS = [
  new RegExp(`(log\\(${ARGUMENT}),\\s*(?:base\\s*=\\s*)?[\\d.]+`, "g"),
  new RegExp(`(scale\\(${ARGUMENT}),\\s*(?:center|scale)\\s*=\\s*(?:TRUE|FALSE)`, "g"),
  new RegExp(`(poly\\(${ARGUMENT}),\\s*(?:degree\\s*=\\s*)?\\d+`, "g"),
];
// A level may be quoted, follow a comma or a test of equality, index a name, or go to Treatment.
const MAY_NAME_A_LEVEL = /["'`“”‘’„«»,≠%{]|(?<![<>])=|[\p{L}_]\d*\s*\[|treatment\s*\(/iu;
// An equation's own sign tests nothing. Within its square brackets, a level may stand by mistake.
const WORD = `(?:${QUOTED_NAME.source}|[\\p{L}\\d_.]+)`;
const INDEX = new RegExp(`(${QUOTED_NAME.source})|(?<=[\\p{L}\\d_])\\[\\s*${WORD}\\s*\\]`, "gsu");
const EQUATION = /^((?:[^~=()<>!]|\((?:[^~=()]|\([^~=()]*\))*\))+)=(?=[^~[]*$)/;

/**
 * A formula that names no level of a category. The address is written without Python, and while
 * the formula is half typed, so anything that might still hold one gives no formula at all.
 * So does a comparison with text, which would mean something else without it.
 */
export function withoutBaselines(formula: string, isModel: boolean): string {
  const isEquation = isModel && !formula.replace(QUOTED_NAME, "").includes("~");
  const plain = (isEquation ? formula.replace(INDEX, "$1") : formula)
    .replace(FACTOR, (_, name, inner, column) => name ?? `factor(${inner ?? column})`)
    .replace(TREATMENT, (_, name, column) => name ?? `C(${column})`);
  const unquoted = plain.replace(QUOTED_NAME, "name");
  const names = isEquation ? unquoted.replace(EQUATION, "$1~") : unquoted;
  const rest = SETTINGS.reduce((text, setting) => text.replace(setting, "$1"), names);
  return MAY_NAME_A_LEVEL.test(rest) ? "" : plain;
}
