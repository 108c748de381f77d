import { useId } from "preact/hooks";
import { base, knownBase, typedBase } from "./base";

export function BaseField() {
  const id = useId();
  const text = typedBase.value ?? knownBase();
  const wrong = text !== "" && base.value === null;
  return (
    <div class="field text-field">
      <label for={id}>Address of your Squarely site</label>
      <div class="text-box">
        <input
          id={id}
          type="url"
          name="squarely-site"
          placeholder="https://…"
          value={text}
          aria-invalid={wrong}
          aria-describedby={`${id}-why`}
          onInput={(event) => {
            typedBase.value = event.currentTarget.value;
          }}
        />
      </div>
      <p id={`${id}-why`} class="hint">
        {wrong
          ? "Give a whole address, starting with https://."
          : !knownBase() &&
            "This copy runs only on your computer. Say where others can reach Squarely."}
      </p>
    </div>
  );
}
