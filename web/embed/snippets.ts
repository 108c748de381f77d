/** The HTML that an author pastes: one form for each thing that a host may allow. */
import type { Exhibit } from "../generated/contract";
import { heightFor } from "./controls";

export const PICTURE_SIZE = { width: 640, height: 420 };

export interface Embedding {
  base: string;
  /** The packed scene, as in a link. */
  scene: string;
  plot: string;
  controls: string[];
  preview: string;
  figure: Pick<Exhibit["figure"], "title" | "description">;
}

export function scriptTag(base: string): string {
  return `${tag("script", { src: `${base}embed.js`, async: "" })}</script>`;
}

export function figureTag(embedding: Embedding, picture: string): string {
  const height = heightFor(embedding.controls);
  const fitted = `display:block;width:100%;height:${height - 32}px;margin:0;object-fit:contain`;
  return [
    tag("squarely-figure", { style: `display:block;height:${height}px`, ...settings(embedding) }),
    `  ${image(embedding, picture, { slot: "picture", style: fitted })}`,
    `  ${link(embedding)}Open in Squarely</a>`,
    "</squarely-figure>",
  ].join("\n");
}

export function frameTag(embedding: Embedding): string {
  const opening = tag("iframe", {
    title: embedding.figure.title,
    width: "100%",
    height: heightFor(embedding.controls),
    loading: "lazy",
    style: "border:0",
    src: `${embedding.base}embed.html#${new URLSearchParams(settings(embedding))}`,
  });
  return `${opening}</iframe>`;
}

export function imageTag(embedding: Embedding, picture: string): string {
  return `${link(embedding)}${image(embedding, picture, { style: "max-width:100%;height:auto" })}</a>`;
}

function settings({ plot, controls, scene, preview }: Embedding): Record<string, string> {
  return { plot, controls: controls.join(" "), scene, preview };
}

function link({ base, scene }: Embedding): string {
  return tag("a", { href: `${base}#${scene}` });
}

function image({ figure }: Embedding, src: string, more: Record<string, string>): string {
  return tag("img", {
    alt: `${figure.title}. ${figure.description}`,
    ...PICTURE_SIZE,
    ...more,
    src,
  });
}

function tag(name: string, attributes: Record<string, string | number>): string {
  const escaped = (value: string | number) =>
    String(value).replace(/[&<>"\r\n]/g, (letter) => `&#${letter.charCodeAt(0)};`);
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(value)}"`);
  return `<${name}${written.join("")}>`;
}
