/** What each role looks like. The hues follow Okabe and Ito, and differ in dash or shape too. */
import type { Series } from "./figure";

type Shades = readonly [light: string, dark: string];

const SHADES = {
  data: ["#3d5a80", "#9db9dd"],
  test: ["#b86e00", "#f0b13c"],
  excluded: ["#7d8490", "#8b93a1"],
  flagged: ["#c2255c", "#ff7aa8"],
  fit: ["#d9480f", "#ff8a50"],
  prediction: ["#d9480f", "#ff8a50"],
  truth: ["#00866b", "#3fd0ae"],
  residual: ["#8a63b8", "#bb9ce6"],
  guess: ["#0072b2", "#56b4e9"],
  guide: ["#6b7280", "#98a0ad"],
  text: ["#1f2430", "#e8eaee"],
  muted: ["#5b6270", "#a6adba"],
  grid: ["#1f243014", "#ffffff17"],
  paper: ["#ffffff", "#1a1e28"],
} as const satisfies Record<Series["role"], Shades> & Record<string, Shades>;

const GROUPS: readonly Shades[] = [
  ["#0072b2", "#56b4e9"],
  ["#c98500", "#f0b13c"],
  ["#009e73", "#3fd0ae"],
  ["#bb5f94", "#e59cc6"],
  ["#d55e00", "#ff8a50"],
  ["#3d9bd1", "#a9dcf8"],
  ["#857a00", "#f0e442"],
  ["#3b3f48", "#d5d8de"],
];

export type Ink = (what: keyof typeof SHADES | Series) => string;

function shades(what: Parameters<Ink>[0]): Shades {
  if (typeof what === "string") return SHADES[what];
  return (what.group !== null && GROUPS[what.group % GROUPS.length]) || SHADES[what.role];
}

/** Follows the colour scheme of the page. */
export const screenInk: Ink = (what) => `light-dark(${shades(what).join(",")})`;

/** Plain colours, which any program that opens an exported picture understands. */
export const paperInk: Ink = (what) => shades(what)[0];
