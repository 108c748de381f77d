/** The small menu in a plot's corner that saves it as a picture. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Angles, Figure, Figure3D } from "../generated/contract";
import { download } from "../share/download";
import { pngBlob, svgText } from "./export";

const SIZE = { width: 800, height: 500 };

export function Downloads({
  figure,
  angles,
}: {
  figure: Figure | Figure3D;
  angles: Angles;
}): JSX.Element {
  const [open, setOpen] = useState(false);
  async function save(format: string): Promise<void> {
    const svg = svgText({ figure, angles, size: SIZE });
    const name =
      figure.key
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("-")
        .slice(0, 60) ?? "plot";
    download(`${name}.${format}`, format === "png" ? await pngBlob(svg) : svg, "image/svg+xml");
  }
  return (
    <div class="plot-downloads">
      <button
        type="button"
        aria-label={`Download the plot: ${figure.title}`}
        title="Download this plot"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <svg viewBox="0 0 16 16" width="14" height="14" aria-hidden="true">
          <path d="M8 2v8M4.5 7 8 10.5 11.5 7M3 13.5h10" />
        </svg>
      </button>
      {open &&
        ["svg", "png"].map((format) => (
          <button key={format} type="button" onClick={() => save(format)}>
            {format.toUpperCase()}
          </button>
        ))}
    </div>
  );
}
