import { Toggle } from "../controls/choices";
import type { OwnFile } from "../generated/contract";
import { missingFiles } from "../state/files";

interface DataToggleProps {
  files: OwnFile[];
  /** What would carry the data: "link", "embed". */
  carrier: string;
  /** What the carrier holds when it has no data. */
  otherwise: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

function namesOf(files: OwnFile[]): string {
  return files.map(({ name }) => `“${name}”`).join(" and ");
}

/** The one way in which a user's data gets into anything shared. It says what goes, both ways. */
export function DataToggle({ files, carrier, otherwise, checked, onChange }: DataToggleProps) {
  if (!files.length) return null;
  const missing = missingFiles(files);
  const here = files.filter((file) => !missing.includes(file));
  const included = checked && here.length > 0;
  return (
    <div class="data-toggle" data-included={included}>
      <Toggle label={`Include my data in the ${carrier}`} checked={checked} onChange={onChange} />
      <p class="hint" role="status">
        {included &&
          `Anyone with the ${carrier} can read all of ${namesOf(here)}: every row and column. `}
        {!checked && `${otherwise} `}
        {missing.length > 0 &&
          `${namesOf(missing)} ${missing.length > 1 ? "are" : "is"} missing from this browser, so the ${carrier} cannot hold that data. Load it first.`}
      </p>
    </div>
  );
}
