import { useId } from "preact/hooks";
import type { Problem } from "../generated/contract";
import { useStore } from "../state/store";
import { ProblemMessage } from "./ProblemMessage";

interface TextFieldProps {
  label: string;
  value: string;
  onChange(value: string): void;
  problem?: Problem;
  /** Fixed text before what is typed, such as "y =". */
  prefix?: string;
  placeholder?: string;
}

/** Text that applies as it is typed. One visit is one step of undo. */
export function TextField({
  label,
  value,
  onChange,
  problem,
  prefix,
  placeholder,
}: TextFieldProps) {
  const { history } = useStore();
  const id = useId();
  return (
    <div class="field text-field">
      <label for={id}>{label}</label>
      <div class="text-box">
        {prefix && <span aria-hidden="true">{prefix}</span>}
        <input
          id={id}
          type="text"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={value}
          placeholder={placeholder}
          aria-invalid={Boolean(problem)}
          aria-describedby={problem && `${id}-problem`}
          onInput={(event) => {
            history.begin("typing");
            onChange(event.currentTarget.value);
          }}
          onChange={history.end}
          onBlur={() => history.gesture.peek() === "typing" && history.end()}
        />
      </div>
      <ProblemMessage id={`${id}-problem`} problem={problem} text={value} />
    </div>
  );
}
