import { IconButton } from "../../controls/Icon";
import { once } from "../../controls/once";
import { Shown } from "../../controls/Shown";
import type { RowFilter } from "../../generated/contract";
import { usePanel } from "../../state/panel";
import { useStore } from "../../state/store";
import { useData } from "../state";
import { openTable } from "./opening";

function Named({ remove }: { remove(filter?: RowFilter): void }) {
  const store = useStore();
  const panel = usePanel("data_table");
  const { value: outline, scene } = panel;
  if (!outline) return null;
  return (
    <Shown of={panel}>
      {outline.filters.map(({ text, problem }, place) => {
        const filter = scene?.data.steps.filters[place];
        const open = () => openTable(store, { kind: "filter", key: filter?.key ?? "" });
        return (
          <span key={place} class="filter" data-failed={problem !== null}>
            <button type="button" title={text} onClick={open}>
              <span class="spoken">Change the filter </span>
              {text || "(empty)"}
            </button>
            <IconButton
              icon="close"
              label={`Remove the filter ${text}`}
              onClick={once(() => remove(filter))}
            />
          </span>
        );
      })}
      <span class="hint">{outline.usage}</span>
    </Shown>
  );
}

/** The filters and the count of rows in use, with the fit, whether or not the table is open. */
export function Filters() {
  const [filters, change] = useData((data) => data.steps.filters);
  if (!filters.length) return null;
  const remove = (gone?: RowFilter) =>
    change({ steps: { filters: filters.filter(({ key }) => key !== gone?.key) } });
  return (
    <section class="row filters" aria-label="Filters">
      <Named remove={remove} />
    </section>
  );
}
