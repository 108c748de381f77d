import { formatCount } from "../../controls/numbers";
import { Scroller } from "../../controls/Scroller";
import type { ColumnOptions, PreviewColumn } from "../../generated/contract";
import { Codes, type SettingsProps } from "./ReadSettings";

const TYPES = { number: "Number", text: "Category", date: "Date", time: "Time" };

/** The first rows, under each column's type and its own codes for missing. */
export function PreviewTable(props: SettingsProps & { columns: readonly PreviewColumn[] }) {
  const { columns, options, onChange } = props;
  const all = options.columns ?? [];
  const own = (name: string) => all.find((column) => column.name === name);

  function change(name: string, settings: Partial<ColumnOptions>): void {
    const others = all.filter((column) => column.name !== name);
    onChange({ columns: [...others, { ...own(name), name, ...settings } as ColumnOptions] });
  }

  return (
    <Scroller label="First rows">
      <table class="table preview">
        <thead>
          <tr>
            <th scope="col">Row</th>
            {columns.map(({ report: { name, unit } }) => (
              <th key={name} scope="col">
                {name}
                {unit && ` (${unit})`}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">Type</th>
            {columns.map(({ report: { name, type } }) => (
              <td key={name}>
                <select
                  aria-label={`Type of ${name}`}
                  value={type}
                  onChange={(event) => change(name, { type: event.currentTarget.value as "text" })}
                >
                  {Object.entries(TYPES).map(([value, label]) => (
                    <option key={value} value={value}>
                      {label}
                    </option>
                  ))}
                </select>
              </td>
            ))}
          </tr>
          <tr>
            <th scope="row">Missing</th>
            {columns.map(({ report: { name, missing } }) => (
              <td key={name}>
                <div class="missing">
                  {formatCount(missing)}
                  <Codes
                    bare
                    label={`Codes for missing in ${name}`}
                    placeholder="code"
                    codes={own(name)?.missing}
                    onChange={(codes) => change(name, { missing: codes })}
                  />
                </div>
              </td>
            ))}
          </tr>
          {columns[0]?.cells.map((_, row) => (
            <tr key={row}>
              <th scope="row">{row + 1}</th>
              {columns.map(({ report, cells }) => (
                <td key={report.name}>{cells[row] || "–"}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
