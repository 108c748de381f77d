/** One figure's share of the scene's settings. `figures/overrides.py` finds them by the same keys. */
import {
  type Axis,
  type AxisSetting,
  type Figure,
  type Figure3D,
  type FigureSettings,
  LIMITS,
  type TitleSetting,
} from "../../generated/contract";
import { useScene, useStore } from "../../state/store";
import { axesOf } from "../figure";

export type AxisChange = Partial<Pick<AxisSetting, "label" | "low" | "high" | "log">>;
export type Settings = ReturnType<typeof useSettings>;

export const LONGEST_TEXT = LIMITS.figure_text?.high ?? 0;
const MOST_KEPT = LIMITS.figure_settings?.high ?? 0;
const UNSET = { label: null, low: null, high: null, log: null };

/** An empty text brings the default back. */
function typed(text: string): string | null {
  return text.trim() ? [...text].slice(0, LONGEST_TEXT).join("") : null;
}

export function useSettings(shown: Figure | Figure3D) {
  const { scene, patch } = useStore();
  const all = useScene(({ data }) => data.figure);
  const [figure = ""] = shown.key.split(":");
  const axes = axesOf(shown).map(({ key }) => key);
  const now = () => scene.peek().data.figure;
  const isTitle = (each: TitleSetting) => each.figure === figure && `${each.axes}` === `${axes}`;
  const isOf = (axis: Axis) => (each: AxisSetting) =>
    each.figure === figure && each.axis === axis.key;
  const of = (axis: Axis): AxisSetting =>
    now().axes.find(isOf(axis)) ?? { figure, axis: axis.key, ...UNSET };

  function change(part: Partial<FigureSettings>): void {
    // New lists with the old contents would make a step of undo that does nothing.
    if (JSON.stringify({ ...now(), ...part }) !== JSON.stringify(now()))
      patch({ data: { figure: part } });
  }

  function withAxes(changes: [Axis, AxisChange][]): AxisSetting[] {
    let list = now().axes;
    for (const [axis, part] of changes) {
      const [old, next] = [list.find(isOf(axis)), { ...of(axis), ...part }];
      list = old ? list.map((each) => (each === old ? next : each)) : [...list, next];
    }
    const isSet = ({ label, low, high, log }: AxisSetting) =>
      (label ?? low ?? high ?? log) !== null;
    return list.filter(isSet).slice(-MOST_KEPT);
  }

  function withTitle(text: string | null): TitleSetting[] {
    const others = now().titles.filter((each) => !isTitle(each));
    return (text === null ? others : [...others, { figure, axes, text }]).slice(-MOST_KEPT);
  }

  const setAxes = (...changes: [Axis, AxisChange][]) => change({ axes: withAxes(changes) });
  const everyAxis = (part: AxisChange): [Axis, AxisChange][] => {
    const strip = shown.kind === "flat" && shown.below ? [shown.below.y] : [];
    return [...axesOf(shown), ...strip].map((axis) => [axis, part]);
  };
  return {
    all,
    title: all.titles.find(isTitle)?.text ?? "",
    of,
    change,
    setAxes,
    setTitle: (text: string) => change({ titles: withTitle(typed(text)) }),
    setLabel: (axis: Axis, text: string) => setAxes([axis, { label: typed(text) }]),
    ranged: axesOf(shown).some((axis) => (of(axis).low ?? of(axis).high) !== null),
    resetView: () => setAxes(...everyAxis({ low: null, high: null })),
    reset: (more: Partial<FigureSettings>) =>
      change({ ...more, titles: withTitle(null), axes: withAxes(everyAxis(UNSET)) }),
  };
}
