import { Dialog } from "../../controls/Dialog";
import { useStore } from "../../state/store";
import { stray, useReceiving } from "./arrivals";

/** Takes drops and pastes, and asks about those that could be meant for several places. */
export function ArrivalDialog() {
  const store = useStore();
  useReceiving(store);
  if (!stray.value) return null;
  const { name, open, readings } = stray.value;

  function close(): void {
    stray.value = null;
  }

  const choice = (label: string, hint: string, act: () => void) => (
    <>
      <button
        type="button"
        class="button"
        onClick={() => {
          close();
          act();
        }}
      >
        {label}
      </button>
      <p class="hint">{hint}</p>
    </>
  );

  return (
    <Dialog title={`Where should ${name} go?`} onClose={close}>
      <div class="share-actions">
        {readings &&
          choice("Use as readings", "Go backwards from these values of one sample.", () =>
            store.patch({ data: { typed: { measured: readings }, detail: "prediction" } }),
          )}
        {readings?.includes(" ") &&
          choice("Use as unknowns", "Go backwards from each value on its own.", () => {
            const unknowns = readings.replaceAll(" ", "\n");
            store.patch({ data: { typed: { unknowns }, detail: "prediction" } });
          })}
        {open &&
          choice("Predict its rows", "As a second file, with the model that you have.", () => {
            store.navigate({ data: { detail: "prediction" } });
            open("second");
          })}
        {open &&
          choice("Replace the data", "This analysis stays in Recent work.", () => open("source"))}
      </div>
    </Dialog>
  );
}
