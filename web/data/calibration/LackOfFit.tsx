import { formatCount, formatP, formatReading, toDigits } from "../../controls/numbers";
import { usePanel } from "../../state/panel";
import { Pane } from "../panes/Pane";

/** Where there are no replicates to test by, it shows only if it is `expected`. */
export function LackOfFit({ expected }: { expected?: boolean }) {
  const panel = usePanel("data_lack_of_fit");
  if (!expected && !panel.value?.test) return null;
  return (
    <section class="stack lack-of-fit" aria-label="Lack of fit">
      <h3>Lack of fit</h3>
      <Pane panel={panel}>
        {({ test, verdict }) =>
          test ? (
            <p>
              F = {formatReading(test.f_statistic && toDigits(test.f_statistic, 6))} on{" "}
              {formatCount(test.df)} and {formatCount(test.df_pure_error)} degrees of freedom, p{" "}
              {test.p_value ? "= " : ""}
              {formatP(test.p_value)}. {verdict}
            </p>
          ) : (
            <p class="hint">{verdict}</p>
          )
        }
      </Pane>
    </section>
  );
}
