import { formatCount } from "../../controls/numbers";
import type { PreviewColumn } from "../../generated/contract";
import { Table } from "../Table";
import { ColumnReading, type SettingsProps } from "./ReadSettings";

/** The first rows of a file that the table cannot show: a second one, or one not yet accepted. */
export function PreviewTable(props: SettingsProps & { columns: readonly PreviewColumn[] }) {
  const { columns, ...settings } = props;
  const reports = columns.map(({ report }) => report);
  const reading = reports.map(({ name, type }) => (
    <ColumnReading key={name} name={name} title={name} type={type} {...settings} />
  ));
  const rows = (columns[0]?.cells ?? []).map((_, row) => [
    row + 1,
    ...columns.map(({ cells }) => cells[row] || "–"),
  ]);
  return (
    <Table
      label="First rows"
      class="preview"
      headings={["Row", ...reports.map(({ name, unit }) => (unit ? `${name} (${unit})` : name))]}
      rows={[
        ["Read as", ...reading],
        ["Missing", ...reports.map(({ missing }) => formatCount(missing))],
        ...rows,
      ]}
    />
  );
}
