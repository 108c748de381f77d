import { formatCount } from "../controls/numbers";

interface PagerProps {
  /** What is paged, in the plural. */
  label: string;
  page: number;
  pages: number;
  onChange(page: number): void;
}

export function Pager({ label, page, pages, onChange }: PagerProps) {
  if (pages < 2) return null;
  const now = Math.min(page, pages - 1);
  const step = (text: string, to: number) => (
    <button
      type="button"
      class="button quiet"
      aria-label={`${text} ${label}`}
      aria-disabled={to < 0 || to >= pages}
      onClick={() => onChange(Math.max(0, Math.min(to, pages - 1)))}
    >
      {text}
    </button>
  );
  return (
    <div class="row pager">
      {step("Previous", now - 1)}
      <span class="hint" role="status">
        Page {formatCount(now + 1)} of {formatCount(pages)}
      </span>
      {step("Next", now + 1)}
    </div>
  );
}
