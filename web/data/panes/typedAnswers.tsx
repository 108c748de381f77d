/** Answers for typed values: forwards to the response, and backwards as in a calibration. */
import type { ComponentChildren } from "preact";
import { Announcement } from "../../controls/Announcement";
import { Select } from "../../controls/choices";
import { digitsFor, formatInterval, formatNumber, percent } from "../../controls/numbers";
import { ProblemMessage } from "../../controls/ProblemMessage";
import { Shown, Trouble } from "../../controls/Shown";
import { TextField } from "../../controls/TextField";
import type { FoundRoot, InputBox, TypedPrediction } from "../../generated/contract";
import { type Panel, usePanel } from "../../state/panel";
import { useData } from "../state";
import { Remarks, Waiting } from "./Pane";

/** The level, in percent, at which a panel's intervals were computed. */
export function levelOf({ scene }: Panel<unknown>): number {
  return percent(scene?.data.show.level ?? 0);
}

/** The boxes hold what is typed now, so during an error no earlier answer may stand beside them. */
function Answers({ of, children }: { of: Panel<unknown>; children: ComponentChildren }) {
  if (of.problem) return null;
  return of.stale === "error" ? <Waiting /> : <Shown of={of}>{children}</Shown>;
}

interface AnswerProps {
  level: number;
  name: string;
  value: number | null;
  text: string;
  /** Each interval's name, and its text. */
  intervals: Record<string, string>;
}

function Answer({ level, name, value, text, intervals }: AnswerProps) {
  return (
    <dl class="answer">
      <div>
        <dt>{name}</dt>
        <dd>{value === null ? "no answer" : <data value={String(value)}>{text}</data>}</dd>
      </div>
      {Object.entries(intervals).map(([kind, interval]) => (
        <div key={kind}>
          <dt>{`${level}% ${kind}`}</dt>
          <dd>{interval}</dd>
        </div>
      ))}
    </dl>
  );
}

function Box({ column, typical, levels, problem }: InputBox) {
  const [typed, change] = useData((scene) => scene.typed.predictors);
  const value = typed.find(([name]) => name === column)?.[1] ?? "";
  const others = typed.filter(([name]) => name !== column);
  const set = (text: string) => change({ typed: { predictors: [...others, [column, text]] } });
  return levels.length ? (
    <Select
      label={column}
      options={levels.map((level) => [level, level] as const)}
      value={levels.includes(value) ? value : typical}
      onChange={set}
    />
  ) : (
    <TextField
      label={column}
      placeholder={typical}
      value={value}
      problem={
        problem
          ? { message: problem, field: null, span: null, rows: [], rewritten: null }
          : undefined
      }
      onChange={set}
    />
  );
}

function Forwards({ panel, prediction }: { panel: Panel<unknown>; prediction: TypedPrediction }) {
  const { boxes, values, notes } = prediction;
  const spoken = values.map(({ scale, value }) => `Predicted ${scale}: ${formatNumber(value, 6)}.`);
  return (
    <section class="stack" aria-label="Predict">
      <h3>Predict</h3>
      <div class="boxes">
        {boxes.map((box) => (
          <Box key={box.column} {...box} {...(panel.stale === "error" && { problem: null })} />
        ))}
      </div>
      <Answers of={panel}>
        {values.map(({ scale, value, confidence, prediction }) => {
          const digits = digitsFor(confidence, 5);
          const intervals = {
            "for the mean": formatInterval(confidence, digits),
            "for one new row": formatInterval(prediction, digits),
          };
          const text = formatNumber(value, digits);
          return (
            <Answer
              key={scale}
              level={levelOf(panel)}
              name={scale}
              value={value}
              text={text}
              intervals={intervals}
            />
          );
        })}
        <Remarks notes={notes} />
        <Announcement text={[...spoken, ...notes].join(" ")} />
      </Answers>
    </section>
  );
}

export function rootTexts({ x, low, high, texts }: FoundRoot): [string, string] {
  if (texts && x !== null)
    return [texts[0] ?? "", `${texts[1] || "no limit"} to ${texts[2] || "no limit"}`];
  const digits = digitsFor([low, high], 5);
  return [formatNumber(x, digits), formatInterval([low, high], digits)];
}

/** `scale` names the response while a mistyped reading leaves the panel with no value. */
function InversePrediction({ scale = "response" }: { scale?: string }) {
  const [measured, change] = useData((scene) => scene.typed.measured);
  const panel = usePanel("data_inverse_prediction");
  const { value, problem } = panel;
  if (!value && !panel.stale) return null;
  const { predictor = "x", response = scale, readings = 0 } = (!problem && value) || {};
  const { roots = [], notes = [] } = value ?? {};
  const typo = problem?.field === "measured";
  const spoken = roots.map((root) => `${predictor} is ${rootTexts(root)[0]}.`);
  return (
    <section class={measured ? "stack" : "stack screen-only"} aria-label="Go backwards">
      <h3>Go backwards</h3>
      <TextField
        label={`Measured ${response}`}
        placeholder="One reading, or several with spaces between"
        value={measured}
        problem={typo ? problem : undefined}
        onChange={(measured) => change({ typed: { measured } })}
      />
      {!typo && <ProblemMessage problem={problem} />}
      <Answers of={panel}>
        {roots.map((root) => {
          const [text, interval] = rootTexts(root);
          const kind = readings > 1 ? `interval, from ${readings} readings` : "interval";
          const intervals = { [kind]: interval };
          return (
            <Answer
              key={root.x}
              level={levelOf(panel)}
              name={predictor}
              value={root.x}
              text={text}
              intervals={intervals}
            />
          );
        })}
        <Remarks notes={notes} />
        <Announcement text={[...spoken, ...notes].join(" ")} />
      </Answers>
    </section>
  );
}

export function TypedAnswers() {
  const panel = usePanel("data_prediction");
  const { value, problem } = panel;
  if (problem) return <Trouble of={{ problem }} />;
  if (!value) return null;
  return (
    <div class="halves">
      <Forwards panel={panel} prediction={value} />
      {value.reversible && <InversePrediction scale={value.values.at(-1)?.scale} />}
    </div>
  );
}
