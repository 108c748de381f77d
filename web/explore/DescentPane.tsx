/** The sum of squares along one parameter, and the student's own descent on it. */
import { Announcement } from "../controls/Announcement";
import { Select } from "../controls/choices";
import { NumberField } from "../controls/NumberField";
import { Pane } from "../data/panes/Pane";
import { LIMITS } from "../generated/contract";
import { Unhurried, usePanel } from "../state/panel";
import { useStore } from "../state/store";
import { DescentPlot } from "./DescentPlot";
import { useExplore } from "./state";

function Study() {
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

/** The ring is followed at once. New points need a new curve, for which no slider should wait. */
export function DescentPane() {
  const drawn = useStore().remembered.get("explore_descent")?.scene.explore;
  const [{ source, edits }] = useExplore((scene) => scene);
  return (
    <Unhurried value={drawn !== undefined && (drawn.source !== source || drawn.edits !== edits)}>
      <Study />
    </Unhurried>
  );
}
