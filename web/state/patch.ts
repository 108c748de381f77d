/** Part of a value. Objects are merged; arrays, null and everything else replace what was there. */
export type Patch<T> = T extends readonly unknown[]
  ? T
  : T extends object
    ? { [Key in keyof T]?: Patch<T[Key]> }
    : T;

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function merged(value: unknown, patch: unknown): unknown {
  if (!isRecord(value) || !isRecord(patch)) return patch;
  const changes = Object.entries(patch)
    .map(([key, part]) => [key, merged(value[key], part)] as const)
    .filter(([key, part]) => part !== value[key]);
  return changes.length ? { ...value, ...Object.fromEntries(changes) } : value;
}

/** A changed copy that shares what did not change, or the value itself if nothing did. */
export function patched<T>(value: T, patch: NoInfer<Patch<T>>): T {
  return merged(value, patch) as T;
}
