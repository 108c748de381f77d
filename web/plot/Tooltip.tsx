/** The ring around the highlighted row, and its tooltip. Hovering redraws this and nothing else. */
import type { Signal } from "@preact/signals";
import { type ComponentType, createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { formatCount } from "../controls/numbers";
import type { Drawing } from "./drawing";
import type { Attention } from "./gestures";
import type { Spot } from "./spots";
import { valueText } from "./ticks";

interface Props {
  drawing: Drawing;
  row: Signal<number | null>;
  attention: Signal<Attention>;
  onDelete: ((row: number) => void) | undefined;
}

/** Where rows have names of their own, this writes the name of one. */
export const RowNaming = createContext<ComponentType<{ row: number }> | null>(null);

function heading({ row, crowd = 1, series }: Spot): string {
  const others = crowd > 1 ? ` and ${formatCount(crowd - 1)} more` : "";
  const named = series.group !== null || series.role !== "data";
  return `Row ${row}${others}${named && series.label ? ` · ${series.label}` : ""}`;
}

export function Tooltip({
  drawing: { frame, spots },
  row,
  attention,
  onDelete,
}: Props): JSX.Element {
  const spot = spots.find(row.value);
  const place = spot ? { translate: `${spot.left}px ${spot.top}px` } : {};
  const told = spot && attention.value !== "none";
  const Label = useContext(RowNaming);
  const held = attention.value === "held";
  return (
    <>
      {spot && <div class="plot-ring" style={place} data-row={spot.row} />}
      <div aria-live={held ? "polite" : "off"} aria-atomic="true">
        {told && (
          <div
            class="plot-tooltip"
            style={place}
            data-left={spot.left > frame.width / 2}
            data-below={spot.top < Math.min(110, frame.height / 2)}
          >
            {Label && <Label row={spot.row} />}
            <strong>{heading(spot)}</strong>
            {spot.values.map(([axis, value], index) => (
              <div key={index}>
                <span>{axis.label}</span> {spot.crowd ? "≈ " : ""}
                {valueText(axis, value)}
              </div>
            ))}
            {held && onDelete && (
              <button
                type="button"
                tabIndex={-1}
                // The plot keeps the focus, or this button would vanish before its click.
                onMouseDown={(event) => event.preventDefault()}
                onClick={() => onDelete(spot.row)}
              >
                Delete point
              </button>
            )}
          </div>
        )}
      </div>
    </>
  );
}
