/** Every setting of the reader, for the whole file and for one column. */
import { useId } from "preact/hooks";
import { type Options, Select, Toggle } from "../../controls/choices";
import { type ColumnOptions, ENCODINGS, type ReadOptions } from "../../generated/contract";

export interface SettingsProps {
  options: Partial<ReadOptions>;
  onChange(change: Partial<ReadOptions>): void;
}

type Chosen = "separator" | "decimal" | "date_order" | "clock" | "encoding";

const CHOICES: readonly (readonly [Chosen, string, Options<string>])[] = [
  [
    "separator",
    "Separator",
    [
      [",", "Comma"],
      [";", "Semicolon"],
      ["\t", "Tab"],
      ["|", "Bar"],
      [" ", "Spaces"],
      ["  ", "Two or more spaces"],
    ],
  ],
  [
    "decimal",
    "Decimal mark",
    [
      [".", "Point: 1.5"],
      [",", "Comma: 1,5"],
    ],
  ],
  [
    "date_order",
    "Dates",
    [
      ["dmy", "Day first"],
      ["mdy", "Month first"],
      ["ymd", "Year first"],
    ],
  ],
  [
    "clock",
    "Times such as 25:30",
    [
      ["hours", "Hours and minutes"],
      ["minutes", "Minutes and seconds"],
    ],
  ],
  ["encoding", "Encoding", Object.entries(ENCODINGS)],
];
const LINES = [
  ["header_line", "Header line (0 for none)"],
  ["first_line", "First line of data"],
  ["last_line", "Last line of data"],
] as const;
const SWITCHES = [
  ["percent_as_fraction", "Read 12% as 0.12"],
  ["keep_totals", "Keep rows of totals"],
  ["skip_likely_totals", "Leave out rows that may be totals"],
  ["keep_case", "Letter case sets categories apart"],
  ["pad_short_rows", "Keep rows that lack their last fields"],
] as const;

/** Without the settings that overrule a guess. The sheet, and what cells mean, are no guesses. */
export function withoutOverrides(options: Partial<ReadOptions>): Partial<ReadOptions> {
  const { sheet, missing, not_missing, keep_totals, percent_as_fraction, keep_case } = options;
  const columns = options.columns
    ?.map(({ name, missing, not_missing }) => ({ name, missing, not_missing }) as ColumnOptions)
    .filter((column) => column.missing?.length || column.not_missing?.length);
  return { sheet, missing, not_missing, keep_totals, percent_as_fraction, keep_case, columns };
}

interface EntryProps {
  label: string;
  value: string;
  placeholder: string;
  /** A fuller name, which is spoken in place of the label. */
  name?: string;
  onChange(text: string): void;
}

/** Text that applies on Enter or on leaving, as each change reads the whole file again. */
function Entry({ label, value, placeholder, name, onChange }: EntryProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        key={value}
        id={id}
        type="text"
        aria-label={name}
        autocomplete="off"
        defaultValue={value}
        placeholder={placeholder}
        onChange={(event) => onChange(event.currentTarget.value.trim())}
      />
    </div>
  );
}

interface CodesProps extends Pick<EntryProps, "label" | "name" | "placeholder"> {
  codes?: readonly string[];
  onChange(codes: string[]): void;
}

/** A comma parts two codes only before a space, as it may be a decimal mark. */
function Codes({ codes = [], onChange, ...entry }: CodesProps) {
  const split = (text: string) => text.split(/\s*;\s*|,\s+/).filter(Boolean);
  return <Entry {...entry} value={codes.join("; ")} onChange={(text) => onChange(split(text))} />;
}

const TYPES = { number: "Number", text: "Category", date: "Date", time: "Time" };

/** A column's type, and its own codes for missing. `name` is the reader's, and `title` the user's. */
export function ColumnReading(
  props: SettingsProps & { name: string; title: string; type: string },
) {
  const { name, title, type, options, onChange } = props;
  const id = useId();
  const all = options.columns ?? [];
  const own = all.find((column) => column.name === name);

  function change(settings: Partial<ColumnOptions>): void {
    const others = all.filter((column) => column !== own);
    onChange({ columns: [...others, { ...own, name, ...settings } as ColumnOptions] });
  }

  return (
    <>
      <div class="field">
        <label for={id}>Type</label>
        <select
          id={id}
          aria-label={`Type of ${title}`}
          value={type}
          onChange={(event) => change({ type: event.currentTarget.value as "text" })}
        >
          {Object.entries(TYPES).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </div>
      <Codes
        label="Codes for missing"
        name={`Codes for missing in ${title}`}
        placeholder="-999"
        codes={own?.missing}
        onChange={(missing) => change({ missing })}
      />
    </>
  );
}

export function ReadSettings({ options, onChange }: SettingsProps) {
  return (
    <div class="read-settings">
      {CHOICES.map(([name, label, choices]) => {
        const value = options[name] ?? "";
        const known = !value || choices.some(([choice]) => choice === value);
        return (
          <Select
            key={name}
            label={label}
            options={[["", "Guess"], ...choices, ...(known ? [] : [[value, value] as const])]}
            value={value}
            onChange={(choice) => onChange({ [name]: choice || null })}
          />
        );
      })}
      {LINES.map(([name, label]) => (
        <Entry
          key={name}
          label={label}
          placeholder="Guess"
          value={String(options[name] ?? "")}
          // What is no number goes as typed, and Python says what is wrong with it.
          onChange={(text) =>
            onChange({ [name]: /^\d+$/.test(text) ? Number(text) : text || null })
          }
        />
      ))}
      <Codes
        label="Codes for missing"
        placeholder="-999; none"
        codes={options.missing}
        onChange={(missing) => onChange({ missing })}
      />
      {SWITCHES.map(([name, label]) => (
        <Toggle
          key={name}
          label={label}
          checked={Boolean(options[name])}
          onChange={(checked) => onChange({ [name]: checked })}
        />
      ))}
    </div>
  );
}
