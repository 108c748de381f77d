/** A histogram with no axes, which fills its box. */
export function Bars({ counts }: { counts: readonly number[] }) {
  const most = Math.max(1, ...counts);
  // A lone outlier must not vanish beside a tall bar.
  const height = (count: number) => (count ? Math.max(count / most, 0.08).toFixed(3) : 0);
  const bars = counts.map((count, place) => `M${place} 1v-${height(count)}h.85V1z`);
  return (
    <svg
      class="bars"
      viewBox={`0 0 ${Math.max(counts.length, 6)} 1`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path d={bars.join("")} />
    </svg>
  );
}
