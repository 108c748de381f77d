/** A figure as an SVG or PNG file. */
import { render } from "preact";
import { base64 } from "../share/packing";
import { Picture, type PictureProps } from "./Picture";

const PNG_SHARPNESS = 2;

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

export async function pngBlob(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = svgAddress(svg);
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SHARPNESS, image.height * PNG_SHARPNESS);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
