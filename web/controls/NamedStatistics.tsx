import { Statistic, Statistics } from "./Statistic";
import type { TermName } from "./Term";

interface NamedStatisticsProps {
  values: Partial<Record<TermName, number | null>>;
  small?: boolean;
}

export function NamedStatistics({ values, small }: NamedStatisticsProps) {
  return (
    <Statistics small={small}>
      {Object.entries(values).map(([name, value]) => (
        <Statistic key={name} name={name as TermName} value={value} />
      ))}
    </Statistics>
  );
}
