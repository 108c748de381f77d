import { useMemo, useState } from "preact/hooks";
import { type Options, Segmented, Select, Toggle } from "../controls/choices";
import { Dialog } from "../controls/Dialog";
import { ProblemMessage } from "../controls/ProblemMessage";
import type { Angles, Exhibit, Scene } from "../generated/contract";
import { pngBlob, svgAddress, svgText } from "../plot/export";
import { BaseField } from "../share/BaseField";
import { base } from "../share/base";
import { CopyField } from "../share/CopyField";
import { DataToggle } from "../share/DataToggle";
import { fragmentOf } from "../share/link";
import { base64 } from "../share/packing";
import { usePrepared } from "../share/prepared";
import { hasOwnData, visiblePart } from "../share/privacy";
import { modelView } from "../state/inputs";
import { usePanel } from "../state/panel";
import { useStore } from "../state/store";
import { queue } from "../worker/engine";
import { CONTROLS, heightFor } from "./controls";
import "./dialog.css";
import { Embedded } from "./Embedded";
import { createFigure } from "./figureState";
import { headed } from "./heading";
import { packPreview } from "./preview";
import { type Embedding, figureTag, frameTag, imageTag, PICTURE_SIZE, scriptTag } from "./snippets";

type Form = "script" | "iframe" | "image";

const FORMS: Options<Form> = [
  ["script", "Script"],
  ["iframe", "Iframe"],
  ["image", "Image and link"],
];
const USES: Record<Form, string> = {
  script: "For your own site. The picture shows at once, even in feeds and without JavaScript.",
  iframe: "For hosts that strip scripts.",
  image: "For hosts that strip both scripts and iframes.",
};

async function exhibitOf(scene: Scene, plot: string): Promise<Exhibit> {
  const outcome = await queue.run((python) => python.panel("exhibit", scene, { plot }));
  if ("problem" in outcome) throw outcome.problem;
  return outcome.value;
}

async function snippet(
  form: Form,
  embedding: Embedding,
  exhibit: Exhibit,
  angles: Angles,
): Promise<string> {
  if (form === "iframe") return frameTag(embedding);
  const svg = svgText({ figure: headed(exhibit), angles, size: PICTURE_SIZE });
  const pixels = new Uint8Array(await (await pngBlob(svg)).arrayBuffer());
  const [vector, raster] = [svgAddress(svg), `data:image/png;base64,${base64(pixels)}`];
  if (form === "image") return imageTag(embedding, raster);
  const picture = vector.length < raster.length ? vector : raster;
  return `${scriptTag(embedding.base)}\n${figureTag(embedding, picture)}`;
}

export function EmbedDialog({ onClose }: { onClose(): void }) {
  const scene = useStore().scene.value;
  const plots = usePanel("exhibit_choices").value?.titles ?? {};
  const [plot, setPlot] = useState("fit");
  const [chosen, setChosen] = useState(["degree", "noise", "drag", "start", "exclude"]);
  const [form, setForm] = useState<Form>("script");
  const [withData, setWithData] = useState(false);
  const part = visiblePart(scene);
  const offered = [...CONTROLS].filter(([, control]) => control.suits(scene, plot));
  const controls = useMemo(
    () => offered.map(([name]) => name).filter((name) => chosen.includes(name)),
    [scene, plot, chosen],
  );
  const site = base.value;
  // The picture and its description give the data away as surely as the file does.
  const allowed = withData || !hasOwnData(part);

  const { value: exhibit, problem } = usePrepared(() => exhibitOf(scene, plot), [scene, plot]);
  const state = useMemo(
    () =>
      exhibit &&
      createFigure({ scene, files: [], plot, controls, preview: exhibit, base: site ?? "" }),
    [exhibit, controls, site],
  );
  const code = usePrepared(async () => {
    if (!exhibit || !site || !allowed) return "";
    const packed = {
      scene: await fragmentOf(scene, withData),
      preview: await packPreview(exhibit),
    };
    return snippet(
      form,
      { base: site, plot, controls, figure: exhibit.figure, ...packed },
      exhibit,
      scene[modelView(scene)].angles,
    );
  }, [exhibit, site, withData, controls, form]);

  return (
    <Dialog title="Embed a figure" wide onClose={onClose}>
      <div
        class="embed-choices"
        aria-busy={!problem && !code.problem && (!exhibit || code.value === undefined)}
      >
        <div class="stack">
          <Select label="Plot" options={Object.entries(plots)} value={plot} onChange={setPlot} />
          {offered.length > 0 && (
            <fieldset>
              <legend>Controls for readers</legend>
              {offered.map(([name, { title }]) => (
                <Toggle
                  key={name}
                  label={title}
                  checked={controls.includes(name)}
                  onChange={(on) =>
                    setChosen(on ? [...chosen, name] : chosen.filter((other) => other !== name))
                  }
                />
              ))}
            </fieldset>
          )}
          <DataToggle
            part={part}
            carrier="embed"
            otherwise="A figure shows your data, so there is no snippet until you include it."
            checked={withData}
            onChange={setWithData}
          />
          <BaseField />
        </div>
        <section aria-label="Preview" style={{ height: `${heightFor(controls)}px` }}>
          {state && <Embedded key={`${controls} ${site}`} state={state} />}
          <ProblemMessage problem={problem} />
        </section>
      </div>
      <div class="row">
        <Segmented<Form>
          tabs
          label="Kind of snippet"
          options={FORMS}
          value={form}
          onChange={setForm}
        />
        <p class="hint">{USES[form]}</p>
      </div>
      {code.value && <CopyField label="Snippet" text={code.value} lines={2} />}
      <ProblemMessage problem={code.problem} />
    </Dialog>
  );
}
