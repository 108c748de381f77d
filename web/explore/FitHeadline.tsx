import { Announcement } from "../controls/Announcement";
import { Equation, equationText } from "../controls/Equation";
import { formatNumber, formatShare } from "../controls/numbers";
import { Statistic, Statistics } from "../controls/Statistic";
import type { EquationTerm, ExploreFit, FitHeading, GuessScore } from "../generated/contract";
import { screenInk } from "../plot/palette";
import { useChange } from "./state";

function spoken(heading: FitHeading | null, guess: GuessScore | null): string {
  const parts = [
    guess && `Your sum of squares is ${formatNumber(guess.rss)}.`,
    heading &&
      `${equationText(heading.equation)}. R squared ${formatShare(heading.r_squared)}, RMSE ${formatNumber(heading.rmse)}.`,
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

function Best({ heading, beside, flat }: { heading: FitHeading; beside: boolean; flat: boolean }) {
  return (
    <div class="headline">
      {beside ? (
        <KeyedEquation terms={heading.equation} line="fit" />
      ) : (
        <Equation terms={heading.equation} longest={Infinity} />
      )}
      <Statistics>
        <Statistic name="r_squared" value={heading.r_squared} />
        {flat && <Statistic name="correlation" value={heading.correlation} />}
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
export function FitHeadline({ fit: { heading, guess, figure } }: { fit: ExploreFit }) {
  return (
    <>
      {guess && <Guessed guess={guess} revealed={heading !== null} />}
      {heading && <Best heading={heading} beside={guess !== null} flat={figure.kind === "flat"} />}
      {!heading && !guess && (
        <p class="headline hint">No fit is shown. Click the plot to add a point.</p>
      )}
      <Announcement text={spoken(heading, guess)} />
    </>
  );
}
