/** Names for parts of the figure format, which Python defines. */
import type { Axis, Figure, Figure3D } from "../generated/contract";

export type Mark = Figure["marks"][number];
export type Mark3D = Figure3D["marks"][number];
export type Series = Pick<Mark, "role" | "group" | "label">;

export function axesOf(figure: Figure | Figure3D): Axis[] {
  return figure.kind === "solid" ? [figure.x, figure.y, figure.z] : [figure.x, figure.y];
}
