import { Statistic, Statistics } from "../controls/Statistic";

interface NamedStatisticsProps {
  /** Keyed as in the glossary. */
  values: Record<string, number | null>;
  small?: boolean;
}

export function NamedStatistics({ values, small }: NamedStatisticsProps) {
  return (
    <Statistics small={small}>
      {Object.entries(values).map(([name, value]) => (
        <Statistic key={name} name={name} value={value} />
      ))}
    </Statistics>
  );
}
