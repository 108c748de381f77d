/** A view of the cube that a 3D figure fills. It has no perspective, so parallels stay parallel. */
import { type Angles, DEFAULT_SCENE, type Figure3D } from "../generated/contract";
import { at, clamp, type Size, scale } from "./frame";

export const FIRST_ANGLES: Angles = DEFAULT_SCENE.explore.angles;

export type Place = readonly [number, number, number];

export interface Camera {
  /** From a place in the cube, -1 to 1 each way, to pixels. */
  cube(place: Place): [number, number];
  data(place: Place): [number, number];
  all(x: Float64Array, y: Float64Array, z: Float64Array): [Float64Array, Float64Array];
  /** The sides of the cube, -1 or 1 along x and y, that face the reader. */
  near: [number, number];
}

export function turned(angles: Angles, across: number, down: number): Angles {
  const perPixel = 0.01;
  return {
    turn: angles.turn + across * perPixel,
    tilt: clamp(angles.tilt + down * perPixel, 0, Math.PI / 2),
  };
}

export function camera(figure: Figure3D, size: Size, { turn, tilt }: Angles): Camera {
  const zoom = Math.min(size.width / 3.5, size.height / 3.25);
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  const [upright, lean] = [Math.cos(tilt), Math.sin(tilt)];
  const [toX, toY, toZ] = [scale(figure.x, -1, 1), scale(figure.y, -1, 1), scale(figure.z, -1, 1)];
  const cube: Camera["cube"] = ([x, y, z]) => [
    size.width / 2 + zoom * (x * cos - y * sin),
    size.height / 2 - zoom * (z * upright + (x * sin + y * cos) * lean),
  ];
  const data: Camera["data"] = ([x, y, z]) => cube([toX(x), toY(y), toZ(z)]);
  const all: Camera["all"] = (x, y, z) => {
    const left = new Float64Array(x.length);
    const top = new Float64Array(x.length);
    for (let i = 0; i < x.length; i++) [left[i], top[i]] = data([at(x, i), at(y, i), at(z, i)]);
    return [left, top];
  };
  return { cube, data, all, near: [sin > 0 ? -1 : 1, cos > 0 ? -1 : 1] };
}
