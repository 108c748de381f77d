import type { ComponentChildren } from "preact";
import type { IntervalEnd, ParameterValue, ProfileInterval } from "../generated/contract";
import { screenInk } from "../plot/palette";
import { digitsFor, formatNumber, percent } from "./numbers";
import { Scroller } from "./Scroller";
import { Term } from "./Term";

/** More would crowd out the plot, and the table has them all. */
const MOST_LETTERS = 260;
const QUALIFIERS = { data: "", bound: " (bound)", open: " (no limit)" };

interface ValuesProps {
  values: readonly ParameterValue[];
  /** By name, where the data were made from known values. */
  truths?: Record<string, number>;
}

/** Without padding, as a true value is exact. */
function truthOf(truths: ValuesProps["truths"], name: string): string | undefined {
  if (!truths || !Object.hasOwn(truths, name)) return undefined;
  return formatNumber(truths[name], 7).replace(/(?:\.0+|(\.\d*[1-9])0+)(?=×|$)/, "$1");
}

export const statement = ({ name, text, remark }: ParameterValue) =>
  [name, text && `= ${text}`, remark && `(${remark})`].filter(Boolean).join(" ");

interface ParameterLineProps extends ValuesProps {
  /** These always have room. */
  quantities?: readonly ParameterValue[];
  letters?: number;
  children?: ComponentChildren;
}

/** Each parameter with its standard error, to go under the equation. */
export function ParameterLine(props: ParameterLineProps) {
  const { values, truths, quantities = [], letters = MOST_LETTERS, children } = props;
  let used = 0;
  const shown = values.filter((value, place) => {
    used += statement(value).length + 2;
    return place < 2 || used <= letters;
  });
  const item = (value: ParameterValue, place: number) => {
    const { name, text, remark } = value;
    return (
      <li key={place} class={values.includes(value) ? undefined : "quantity"}>
        <b>{name}</b> {text && `= ${text} `}
        {remark && <span class="hint">{text ? `(${remark})` : remark}</span>}
        {truthOf(truths, name) && (
          <span class="true-value" style={{ color: screenInk("truth") }}>
            {" "}
            true {truthOf(truths, name)}
          </span>
        )}
      </li>
    );
  };
  if (!values.length && !quantities.length && !children) return null;
  return (
    <ul
      class="parameter-line"
      aria-label="Parameters and their standard errors"
      data-many={shown.length > 4}
    >
      {shown.map(item)}
      {shown.length < values.length && (
        <li class="hint">and {values.length - shown.length} more</li>
      )}
      {quantities.map(item)}
      {children}
    </ul>
  );
}

function intervalText({ low, high }: ProfileInterval): string {
  const digits = digitsFor([low.value, high.value], 4);
  const end = ({ value, kind }: IntervalEnd) =>
    value === null ? "no limit" : formatNumber(value, digits) + QUALIFIERS[kind];
  return low.value === null && high.value === null
    ? "no limit either way"
    : `${end(low)} to ${end(high)}`;
}

interface ParameterTableProps extends ValuesProps {
  /** Null while they have not been traced. */
  intervals: readonly ProfileInterval[] | null;
  level?: number;
}

export function ParameterTable({ values, truths, intervals, level = 0.95 }: ParameterTableProps) {
  const known = values.some(({ name }) => truthOf(truths, name));
  return (
    <Scroller label="Parameters">
      <table class="table parameters">
        <thead>
          <tr>
            <th scope="col">Parameter</th>
            {known && (
              <th scope="col">
                <Term name="true_value" />
              </th>
            )}
            <th scope="col">
              <Term name="parameter_estimate" />
            </th>
            <th scope="col">
              <Term name="standard_error" />
            </th>
            {intervals && (
              <th scope="col">
                <Term name="profile_interval" label={`${percent(level)}% profile interval`} />
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {values.map(({ name, estimate, standard_error, remark }) => {
            const interval = intervals?.find((each) => each.name === name);
            return (
              <tr key={name}>
                <th scope="row">
                  <p class="name">
                    {name} {remark && <span class="hint">{remark}</span>}
                  </p>
                </th>
                {known && <td>{truthOf(truths, name) ?? formatNumber(null)}</td>}
                <td>{formatNumber(estimate, 6)}</td>
                <td>{formatNumber(standard_error)}</td>
                {intervals && <td>{interval ? intervalText(interval) : formatNumber(null)}</td>}
              </tr>
            );
          })}
        </tbody>
      </table>
    </Scroller>
  );
}
