/** All that can be set on a figure, and its download. */
import type { JSX } from "preact";
import { type Options, Select, Toggle } from "../../controls/choices";
import { TextField } from "../../controls/TextField";
import {
  type Angles,
  DEFAULT_SCENE,
  type Figure,
  type Figure3D,
  type FigureSettings,
} from "../../generated/contract";
import { Downloads } from "../Downloads";
import { axesOf } from "../figure";
import { AxisFields } from "./AxisFields";
import type { Settings } from "./settings";

const EXTENSIONS: Options<FigureSettings["extend"]> = [
  ["none", "Only over the data"],
  ["y_intercept", "To the y intercept"],
  ["x_intercept", "To the x intercept"],
  ["edges", "To the edges"],
];

export interface MenuProps {
  figure: Figure | Figure3D;
  settings: Settings;
  angles: Angles;
  /** The transform of x against which the fit is straight, if there is one. */
  straightening?: string | null | undefined;
  onZoom(): void;
}

function MainFields({ figure, settings: { all, change }, straightening }: MenuProps): JSX.Element {
  const toggle = (name: "transformed" | "equation" | "residuals", label: string) => (
    <Toggle label={label} checked={all[name]} onChange={(on) => change({ [name]: on })} />
  );
  const isLine = figure.key === "curve" && figure.x.kind !== "category";
  return (
    <div class="plot-row">
      {isLine && (
        <Select
          label="Line"
          options={EXTENSIONS}
          value={all.extend}
          onChange={(extend) => change({ extend })}
        />
      )}
      {isLine && straightening && toggle("transformed", `Plot against ${straightening}`)}
      {toggle("equation", "Equation on the plot")}
      {toggle("residuals", "Residuals below")}
    </div>
  );
}

export function FigureMenu(props: MenuProps): JSX.Element {
  const { figure, settings, angles, onZoom } = props;
  const flat = figure.kind === "flat";
  const main = ["curve", "predicted"].includes(figure.key);
  return (
    <>
      <div class="plot-row">
        <TextField
          label="Title"
          value={settings.title}
          placeholder={figure.title}
          onChange={settings.setTitle}
        />
        {flat && (
          <button type="button" class="button" onClick={onZoom}>
            Zoom and pan
          </button>
        )}
        <button
          type="button"
          class="button"
          onClick={() => settings.reset(main ? DEFAULT_SCENE.data.figure : {})}
        >
          Reset the figure
        </button>
      </div>
      {axesOf(figure).map((axis, side) => (
        <AxisFields
          key={side + axis.key}
          name={"xyz".charAt(side)}
          {...{ axis, settings }}
          scaled={flat}
        />
      ))}
      {main && <MainFields {...props} />}
      <Downloads figure={figure} angles={angles} />
    </>
  );
}
