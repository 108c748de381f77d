/** The user's own results, such as g = 4*pi^2/slope. Their values stand under the equation. */
import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { Disclosure } from "../../controls/Disclosure";
import { IconButton } from "../../controls/Icon";
import { TextField } from "../../controls/TextField";
import { type DataFit, LIMITS } from "../../generated/contract";
import { useData } from "../state";

/** The place of the box that the keyboard is to go to, as soon as it is there. */
const wanted = signal<number | null>(null);

/** The means to go to a quantity's box, or else to an empty one. */
export function useEditQuantity(): (place?: number) => void {
  const [texts, change] = useData((scene) => scene.quantities);
  return (place) => {
    const full = texts.length >= (LIMITS.quantities?.high ?? 0) || texts.at(-1) === "";
    if (place === undefined && texts.length && !full) change({ quantities: [...texts, ""] });
    wanted.value = place ?? texts.length - Number(full);
  };
}

function Boxes({ fit }: { fit?: DataFit }) {
  const [texts, change] = useData((scene) => scene.quantities);
  const list = useRef<HTMLUListElement>(null);
  const edit = useEditQuantity();
  const shown = texts.length ? texts : [""];
  const last = fit?.parameters.at(-1)?.name ?? "slope";
  const place = wanted.value;
  useEffect(() => {
    if (place === null) return;
    list.current?.querySelectorAll("textarea")[place]?.focus();
    wanted.value = null;
  }, [place]);
  return (
    <>
      <ul class="quantities" ref={list}>
        {shown.map((text, at) => (
          <li key={at}>
            <TextField
              label={`Quantity ${at + 1}`}
              wraps
              placeholder={last === "slope" ? "g = 4*pi^2/slope" : "name = expression"}
              value={text}
              problem={(text && fit?.quantities[at]?.problem) || undefined}
              onChange={(typed) =>
                change({ quantities: shown.map((t, k) => (k === at ? typed : t)) })
              }
            />
            <IconButton
              icon="close"
              label={`Remove quantity ${at + 1}`}
              disabled={!texts.length}
              onClick={() => change({ quantities: texts.filter((_, k) => k !== at) })}
            />
          </li>
        ))}
      </ul>
      <p class="hint">
        Use the names under the equation, and earlier quantities. A measurement brings its own ±:{" "}
        <code>m = 0.25 ± 0.01 kg</code>, or with <code>+-</code>.
      </p>
      {texts.length > 0 && texts.length < (LIMITS.quantities?.high ?? 0) && (
        <button type="button" class="button" onClick={() => edit()}>
          Another quantity
        </button>
      )}
    </>
  );
}

export function QuantitySettings({ fit }: { fit?: DataFit }) {
  const [any] = useData((scene) => scene.quantities.length > 0);
  return (
    <Disclosure title="Quantities" open={wanted.value === null ? any : "wanted"}>
      <Boxes fit={fit} />
    </Disclosure>
  );
}
