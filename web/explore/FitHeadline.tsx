import { Announcement } from "../controls/Announcement";
import { Equation, equationText } from "../controls/Equation";
import { formatNumber, formatShare } from "../controls/numbers";
import { ProblemMessage } from "../controls/ProblemMessage";
import { Statistic, Statistics } from "../controls/Statistic";
import type { EquationTerm, ExploreFit, FitHeading, GuessScore } from "../generated/contract";
import { screenInk } from "../plot/palette";
import { useChange } from "./state";

function spoken({ heading, guess, cautions }: ExploreFit): string {
  const parts = [
    guess && `Your sum of squares is ${formatNumber(guess.rss)}.`,
    heading &&
      `${equationText(heading.equation)}. R squared ${formatShare(heading.r_squared)}, RMSE ${formatNumber(heading.rmse)}.`,
    ...cautions,
  ];
  return parts.filter(Boolean).join(" ");
}

function KeyedEquation({ terms, line }: { terms: EquationTerm[]; line: "fit" | "guess" }) {
  return (
    <div class="keyed" style={{ borderColor: screenInk(line) }}>
      <Equation terms={terms} longest={Infinity} />
    </div>
  );
}

function Best({
  heading,
  beside,
  withR,
}: {
  heading: FitHeading;
  beside: boolean;
  withR: boolean;
}) {
  return (
    <div class="headline">
      {beside ? (
        <KeyedEquation terms={heading.equation} line="fit" />
      ) : (
        <Equation terms={heading.equation} longest={Infinity} />
      )}
      <Statistics>
        <Statistic name="r_squared" value={heading.r_squared} />
        {withR && <Statistic name="correlation" value={heading.correlation} />}
        <Statistic name="rmse" value={heading.rmse} />
        <Statistic name="mae" value={heading.mae} />
        {beside && <Statistic name="rss" label="Least sum of squares" value={heading.rss} />}
      </Statistics>
    </div>
  );
}

function Guessed({ guess, revealed }: { guess: GuessScore; revealed: boolean }) {
  const change = useChange();
  return (
    <div class="headline guess">
      <KeyedEquation terms={guess.equation} line="guess" />
      <div class="row">
        <button type="button" class="button" onClick={() => change({ show: { fit: !revealed } })}>
          {revealed ? "Hide the best fit" : "Reveal the best fit"}
        </button>
        <Statistics>
          <Statistic name="guess_rss" value={guess.rss} />
        </Statistics>
      </div>
    </div>
  );
}

/** The equation and its statistics, and those of the student's own line while there is one. */
export function FitHeadline({ fit }: { fit: ExploreFit }) {
  const { heading, guess, figure, parameters, failure } = fit;
  const withR = figure.kind === "flat" && !parameters.length;
  return (
    <>
      {guess && <Guessed guess={guess} revealed={heading !== null} />}
      {heading && <Best heading={heading} beside={guess !== null} withR={withR} />}
      {failure && (
        <div class="headline">
          <ProblemMessage problem={{ message: `No fit. ${failure}` }} />
        </div>
      )}
      {!heading && !guess && !failure && (
        <p class="headline hint">No fit is shown. Click the plot to add a point.</p>
      )}
      <Announcement text={spoken(fit)} />
    </>
  );
}
