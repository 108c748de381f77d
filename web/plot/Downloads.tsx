/** Saves a plot as a picture, at the size that it will have on paper. */
import type { JSX } from "preact";
import type { Angles, Figure, Figure3D } from "../generated/contract";
import { download } from "../share/download";
import { PIXELS_PER_INCH, pngBlob, svgText } from "./export";

const PIXELS_PER_CM = PIXELS_PER_INCH / 2.54;
const FIELDS = [
  ["width", "Width (cm)", 6, 40],
  ["height", "Height (cm)", 5, 40],
  ["dpi", "Dots per inch", 50, 600],
] as const;

/** The figures of one document want one size, so the last is offered again. */
let last = { width: 16, height: 10, dpi: 300, titled: true };

interface Props {
  figure: Figure | Figure3D;
  angles: Angles;
}

export function Downloads({ figure, angles }: Props): JSX.Element {
  function remember({ target }: Event): void {
    const { name, type, checked, valueAsNumber, validity } = target as HTMLInputElement;
    if (validity.valid) last = { ...last, [name]: type === "number" ? valueAsNumber : checked };
  }
  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const format = (event.submitter as HTMLButtonElement).value;
    const size = { width: last.width * PIXELS_PER_CM, height: last.height * PIXELS_PER_CM };
    const svg = svgText({ figure, angles, size, titled: last.titled });
    const words = figure.key.toLowerCase().match(/[\p{L}\p{N}]+/gu);
    const name = `${words?.join("-").slice(0, 60) ?? "plot"}.${format}`;
    download(name, format === "png" ? await pngBlob(svg, last.dpi) : svg, "image/svg+xml");
  }
  return (
    <form class="plot-downloads" aria-label="Download" onInput={remember} onSubmit={save}>
      {FIELDS.map(([name, label, min, max]) => (
        <label key={name}>
          {label}
          <input type="number" step="any" required {...{ name, min, max }} value={last[name]} />
        </label>
      ))}
      <label>
        With its title
        <input type="checkbox" name="titled" checked={last.titled} />
      </label>
      <div class="row">
        <b>Download</b>
        {["png", "svg"].map((format) => (
          <button key={format} type="submit" class="button" value={format}>
            {format.toUpperCase()}
          </button>
        ))}
      </div>
    </form>
  );
}
