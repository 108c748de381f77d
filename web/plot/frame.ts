/** The rectangle that a figure is drawn in, and the way from data to pixels and back. */
import type { Axis, Figure } from "../generated/contract";
import type { Ink } from "./palette";

export type Pixel = [left: number, top: number];

export interface Size {
  width: number;
  height: number;
}

export interface Scale {
  (value: number): number;
  invert(pixel: number): number;
}

export interface Frame extends Size {
  x: Scale;
  y: Scale;
  ink: Ink;
}

export function scale(axis: Pick<Axis, "domain" | "kind">, start: number, end: number): Scale {
  // Halves keep the width of a domain such as ±1e308 finite.
  const warp = axis.kind === "log" ? Math.log : (value: number) => value / 2;
  const unwarp = axis.kind === "log" ? Math.exp : (value: number) => value * 2;
  const low = warp(axis.domain[0]);
  const span = warp(axis.domain[1]) - low;
  const place = (value: number) => start + ((warp(value) - low) / span) * (end - start);
  const invert = (pixel: number) => unwarp(low + ((pixel - start) / (end - start)) * span);
  return Object.assign(place, { invert });
}

export function frameOf(figure: Figure, size: Size, ink: Ink): Frame {
  return { ...size, x: scale(figure.x, 0, size.width), y: scale(figure.y, size.height, 0), ink };
}

/** A frame for marks whose coordinates are pixels already. */
export function pixelFrame(size: Size, ink: Ink): Frame {
  const same = scale({ domain: [0, 1], kind: "number" }, 0, 1);
  return { ...size, x: same, y: same, ink };
}

export function inside(size: Size, left: number, top: number): boolean {
  return left >= -0.5 && left <= size.width + 0.5 && top >= -0.5 && top <= size.height + 0.5;
}

/** Text and guides are placed in percent, so a picture made at build time fits any screen. */
export function percent(pixel: number, length: number): string {
  return `${Math.round((pixel / length) * 1e4) / 100}%`;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** A missing entry reads as NaN, which every mark skips. */
export function at(values: ArrayLike<number>, index: number): number {
  return values[index] ?? Number.NaN;
}
