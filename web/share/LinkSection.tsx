import { useState } from "preact/hooks";
import { ProblemMessage } from "../controls/ProblemMessage";
import { useStore } from "../state/store";
import { BaseField } from "./BaseField";
import { base, knownBase } from "./base";
import { CopyField } from "./CopyField";
import { DataToggle } from "./DataToggle";
import { fragmentOf } from "./link";
import { usePrepared } from "./prepared";
import { shownScene, visiblePart } from "./privacy";

const LONG = 8000;

export function LinkSection() {
  const scene = useStore().scene.value;
  const [withData, setWithData] = useState(false);
  const { value: fragment, problem } = usePrepared(
    () => fragmentOf(shownScene(scene), withData),
    [scene, withData],
  );
  return (
    <section class="stack" aria-busy={!fragment && !problem}>
      <h3>Link to this view</h3>
      {!knownBase() && <BaseField />}
      <DataToggle
        part={visiblePart(shownScene(scene))}
        carrier="link"
        otherwise="The link holds your settings, with the names of the file and of the columns used, but none of its cells."
        checked={withData}
        onChange={setWithData}
      />
      {base.value && fragment && <CopyField label="Link" text={`${base.value}#${fragment}`} />}
      {fragment && fragment.length > LONG && (
        <p class="hint">This link is long, and some mail and chat programs will cut it short.</p>
      )}
      <ProblemMessage problem={problem} />
    </section>
  );
}
