import { usePanel } from "../../state/panel";

/** What the table calls a row, for the tooltip of its point. */
export function RowLabel({ row }: { row: number }) {
  const { value } = usePanel("data_row", { number: row });
  return value?.number === row && value.label ? (
    <strong class="row-label">{value.label}</strong>
  ) : null;
}
