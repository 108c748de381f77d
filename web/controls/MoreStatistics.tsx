import type { CoefficientRow } from "../generated/contract";
import { CoefficientTable } from "./CoefficientTable";
import { Disclosure } from "./Disclosure";
import { NamedStatistics } from "./NamedStatistics";
import type { TermName } from "./Term";

const FIRST: readonly string[] = [
  "correlation",
  "adjusted_r_squared",
  "residual_sd",
  "chi_squared",
  "chi_squared_p_value",
  "df_residual",
] satisfies TermName[];

interface MoreStatisticsProps {
  values: Partial<Record<TermName, number | null>>;
  rows?: readonly CoefficientRow[];
  open?: string;
}

/** Those that most people need, and a disclosure for the rest. */
export function MoreStatistics({ values, rows, open }: MoreStatisticsProps) {
  const part = (first: boolean) =>
    Object.fromEntries(Object.entries(values).filter(([name]) => FIRST.includes(name) === first));
  return (
    <>
      <NamedStatistics small values={part(true)} />
      <Disclosure title="More statistics" open={open}>
        <NamedStatistics small values={part(false)} />
        {rows && <CoefficientTable only="further" rows={rows} />}
      </Disclosure>
    </>
  );
}
