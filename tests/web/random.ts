/** Numbers between 0 and 1 that are the same on every run: Park and Miller's generator. */
export function seeded(seed: number): () => number {
  return () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
}

export function randomBytes(length: number): Uint8Array {
  const random = seeded(length + 1);
  return Uint8Array.from({ length }, () => random() * 256);
}
