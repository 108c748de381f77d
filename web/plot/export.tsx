/** A figure as an SVG or PNG file. */
import { render } from "preact";
import { base64 } from "../share/packing";
import { Picture, type PictureProps } from "./Picture";

export const PIXELS_PER_INCH = 96;
const PNG_HEADER_BYTES = 33;

export function svgText(props: PictureProps): string {
  const holder = document.createElement("div");
  render(<Picture {...props} />, holder);
  const text = new XMLSerializer().serializeToString(holder.firstChild as Node);
  // A column name may hold characters that XML forbids.
  return text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ");
}

export function svgAddress(svg: string): string {
  return `data:image/svg+xml;base64,${base64(new TextEncoder().encode(svg))}`;
}

export async function pngBlob(svg: string, dpi = 2 * PIXELS_PER_INCH): Promise<Blob> {
  const image = new Image();
  image.src = svgAddress(svg);
  await image.decode();
  const [, width = 0, height = 0] = (/viewBox="0 0 (\S+) (\S+)"/.exec(svg) ?? []).map((length) =>
    Math.round((Number(length) * dpi) / PIXELS_PER_INCH),
  );
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  const png = await canvas.convertToBlob();
  const parts = [png.slice(0, PNG_HEADER_BYTES), resolution(dpi), png.slice(PNG_HEADER_BYTES)];
  return new Blob(parts, png);
}

/** PNG's pHYs chunk, by which a word processor gives the picture its size. */
function resolution(dpi: number): ArrayBuffer {
  const chunk = Uint8Array.of(0, 0, 0, 9, 112, 72, 89, 115, ...Array(8), 1, ...Array(4));
  const view = new DataView(chunk.buffer);
  for (const place of [8, 12]) view.setUint32(place, Math.round(dpi / 0.0254));
  let crc = -1;
  for (const byte of chunk.subarray(4, 17)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  view.setInt32(17, ~crc);
  return chunk.buffer;
}
