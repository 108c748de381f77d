/** The sections of the text, and the list that leads to them. */
import type { ComponentChildren } from "preact";
import { superscript } from "../controls/numbers";
import { Scroller } from "../controls/Scroller";
import type { Grid, GridLine, Step } from "../generated/contract";
import { Displayed } from "./Displayed";
import { Formula, linkedRow } from "./mathml";

const anchor = (step: Step) => `step-${step.key}`;

function Line({ line }: { line: GridLine }) {
  return (
    <tr class={line.summary ? "summary" : undefined} {...linkedRow(line.row)}>
      <th scope="row">{line.heading}</th>
      {line.cells.map(({ start, doubtful, power }) => (
        <td>
          {start}
          {doubtful && <mark>{doubtful}</mark>}
          {power !== null && `×10${superscript(power)}`}
        </td>
      ))}
    </tr>
  );
}

function Table({ grid }: { grid: Grid }) {
  return (
    <div class="grid">
      <p class="hint">{grid.caption}</p>
      <Scroller label={grid.caption}>
        <table class="table">
          <thead>
            <tr>
              {grid.headings.map((heading) => (
                <th scope="col">{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {grid.lines.map((line) => (
              <Line line={line} />
            ))}
          </tbody>
        </table>
      </Scroller>
    </div>
  );
}

function Block({ block }: { block: Step["blocks"][number] }) {
  if (block.kind === "grid") return <Table grid={block} />;
  if ("statements" in block) return <Displayed display={block} />;
  return (
    <p class={block.kind}>
      {block.parts.map((part) => (typeof part === "string" ? part : <Formula nodes={[part]} />))}
    </p>
  );
}

interface StepsProps {
  steps: Step[];
  /** Controls and plots, by the key of the step that they end or follow the first block of. */
  after?: Record<string, ComponentChildren>;
  within?: Record<string, ComponentChildren>;
}

export function Steps({ steps, after, within }: StepsProps) {
  return (
    <>
      {steps.map((step, index) => (
        <section key={step.key} id={anchor(step)} class="step">
          <h3 tabIndex={-1}>
            <span>{index + 1}</span> {step.title}
          </h3>
          {step.blocks.map((block, place) => (
            <>
              <Block block={block} />
              {place === 0 && within?.[step.key]}
            </>
          ))}
          {after?.[step.key]}
        </section>
      ))}
    </>
  );
}

/** Buttons and not links, as the address's fragment holds the scene. */
export function Contents({ steps }: { steps: Step[] }) {
  function go(step: Step): void {
    const section = document.getElementById(anchor(step));
    section?.scrollIntoView();
    section?.querySelector("h3")?.focus({ preventScroll: true });
  }
  return (
    <nav class="contents" aria-label="Steps">
      <ol>
        {steps.map((step) => (
          <li key={step.key}>
            <button type="button" onClick={() => go(step)}>
              {step.title}
            </button>
          </li>
        ))}
      </ol>
    </nav>
  );
}
