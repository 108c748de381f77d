import { Toggle } from "../controls/choices";
import type { OwnFile } from "../generated/contract";

interface DataToggleProps {
  files: OwnFile[];
  /** What would carry the data: "link", "embed". */
  carrier: string;
  /** What the carrier holds when it has no data. */
  otherwise: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

/** The one way in which a user's data gets into anything shared. It says what goes, both ways. */
export function DataToggle({ files, carrier, otherwise, checked, onChange }: DataToggleProps) {
  if (!files.length) return null;
  const names = files.map(({ name }) => `“${name}”`).join(" and ");
  return (
    <div class="data-toggle" data-included={checked}>
      <Toggle label={`Include my data in the ${carrier}`} checked={checked} onChange={onChange} />
      <p class="hint" role="status">
        {checked
          ? `Anyone with the ${carrier} can read all of ${names}: every row and column.`
          : otherwise}
      </p>
    </div>
  );
}
