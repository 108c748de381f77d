import { useEffect, useState } from "preact/hooks";

interface Prepared<Value> {
  value?: Value;
  problem?: { message: string };
}

/**
 * The result of slow work, and nothing while it is under way. An old result is never shown:
 * it might hold data that the user has just chosen to leave out.
 */
export function usePrepared<Value>(
  prepare: () => Promise<Value>,
  inputs: unknown[],
): Prepared<Value> {
  const [done, setDone] = useState<Prepared<Value> & { inputs: unknown[] }>();
  useEffect(() => {
    let wanted = true;
    prepare().then(
      (value) => wanted && setDone({ value, inputs }),
      (problem) => wanted && setDone({ problem, inputs }),
    );
    return () => {
      wanted = false;
    };
  }, inputs);
  return done?.inputs.every((input, index) => input === inputs[index]) ? done : {};
}
