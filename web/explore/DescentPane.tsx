/** The sum of squares along one parameter, and the student's own descent on it. */
import { Announcement } from "../controls/Announcement";
import { Select } from "../controls/choices";
import { NumberField } from "../controls/NumberField";
import { Pane } from "../data/panes/Pane";
import { LIMITS } from "../generated/contract";
import { usePanel } from "../state/panel";
import { DescentPlot } from "./DescentPlot";
import { useExplore } from "./state";

export function DescentPane() {
  const [start, change] = useExplore((scene) => scene.start);
  return (
    <Pane panel={usePanel("explore_descent")}>
      {({ figure, names, along, verdict }) => (
        <>
          <div class="row descent">
            <Select
              label="Along"
              options={names.map((name) => [name, name] as const)}
              value={along}
              onChange={(along) => change({ along, start: null })}
            />
            <NumberField
              label={`Start of ${along}`}
              limit={LIMITS.coordinate}
              value={start}
              onChange={(start) => change({ start })}
              onClear={() => change({ start: null })}
            />
          </div>
          <DescentPlot figure={figure} shape="small" />
          <p class="verdict">{verdict}</p>
          <Announcement text={verdict} />
        </>
      )}
    </Pane>
  );
}
