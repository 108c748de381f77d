/** What both parts have: a choice of model and of part, the plot, and a column of text. */
import type { ComponentChildren } from "preact";
import { Announcement } from "../controls/Announcement";
import { type Options, Segmented } from "../controls/choices";
import { Equation, equationText } from "../controls/Equation";
import { ProblemMessage } from "../controls/ProblemMessage";
import type { HowPicture, HowScene, Step } from "../generated/contract";
import { Plot } from "../plot/Plot";
import type { Panel } from "../state/panel";
import { useScene, useStore } from "../state/store";
import { LINK } from "./mathml";
import { Contents } from "./Steps";

type Example = NonNullable<HowScene["example"]>;

const PARTS: Options<HowScene["part"]> = [
  ["derivation", "Step by step"],
  ["methods", "Three methods compared"],
];
const EXAMPLES: Options<Example> = [
  ["five", "Five points"],
  ["three", "Three points"],
  ["singular", "Singular"],
  ["years", "Years"],
  ["decay", "Decay"],
];
const SUBJECTS = { explore: "Explore's model", data: "Your model" };

export function Opening() {
  const { navigate } = useStore();
  const { subject, example, part } = useScene((scene) => scene.how);
  return (
    <div class="opening">
      <h2 tabIndex={-1}>How least squares works</h2>
      <Segmented
        label="With the numbers of"
        options={[["own", SUBJECTS[subject]], ...EXAMPLES]}
        value={example ?? "own"}
        onChange={(key: Example | "own") =>
          navigate({ how: { example: key === "own" ? null : key } })
        }
      />
      <Segmented
        tabs
        label="Part"
        options={PARTS}
        value={part}
        onChange={(part) => navigate({ how: { part } })}
      />
    </div>
  );
}

interface BodyProps {
  picture?: HowPicture;
  steps?: Step[];
  /** Those that the picture and the text come from. */
  panels: Panel<unknown>[];
  children: ComponentChildren;
}

/** A problem replaces the text, which would otherwise explain some other model. */
export function Body({ picture, steps, panels, children }: BodyProps) {
  const problem = panels.find((panel) => panel.problem)?.problem;
  const stale = panels.find((panel) => panel.stale)?.stale;
  if (problem) {
    return (
      <div class="text-column">
        <ProblemMessage problem={problem} />
        <p>Meanwhile, the examples above go through the same steps.</p>
      </div>
    );
  }
  return (
    <>
      <div class="companion" data-stale={stale}>
        {picture && (
          <div class="card">
            <Equation terms={picture.equation} />
            <Plot figure={picture.figure} shape="small" link={LINK} />
            <Announcement text={`Explaining ${equationText(picture.equation)}`} />
          </div>
        )}
        {steps && <Contents steps={steps} />}
      </div>
      <div class="text-column" data-stale={stale}>
        {children}
      </div>
    </>
  );
}
