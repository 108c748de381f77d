import { usePanel } from "../state/panel";
import { useScene } from "../state/store";
import { Body, Opening } from "./Chapter";
import { Derivation } from "./Derivation";
import { Offer } from "./Offer";
import { Steps } from "./Steps";
import "./chapter.css";
import "./companion.css";
import "./mathml.css";

function Methods({ example }: { example: string | null }) {
  const panel = usePanel("how_methods");
  const { value } = panel;
  return (
    <Body picture={value?.picture} steps={value?.steps} panels={[panel]}>
      {value && (
        <>
          <Steps steps={value.steps} />
          <p class="offers">
            {example !== "years" && <Offer to={{ example: "years" }}>Try a cubic in years</Offer>}
            {example !== "singular" && (
              <Offer to={{ example: "singular" }}>Try a singular problem</Offer>
            )}
          </p>
        </>
      )}
    </Body>
  );
}

export function HowView() {
  const { part, example } = useScene((scene) => scene.how);
  return (
    <article class="chapter">
      <Opening />
      {part === "methods" ? <Methods example={example} /> : <Derivation />}
    </article>
  );
}
