// A pack is a set of Python files in one buffer: the index's length, the index, then the contents.
export type Files = Map<string, Uint8Array>;

const HEADER_BYTES = 4;

export function writePack(files: Files): Uint8Array {
  const sizes = [...files].map(([path, content]) => [path, content.length] as const);
  const index = new TextEncoder().encode(JSON.stringify(sizes));
  const parts = [new Uint8Array(Uint32Array.of(index.length).buffer), index, ...files.values()];
  const pack = new Uint8Array(parts.reduce((total, part) => total + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    pack.set(part, offset);
    offset += part.length;
  }
  return pack;
}

export function readPack(pack: Uint8Array): Files {
  let offset = HEADER_BYTES + new DataView(pack.buffer, pack.byteOffset).getUint32(0, true);
  const index = new TextDecoder().decode(pack.subarray(HEADER_BYTES, offset));
  const files: Files = new Map();
  for (const [path, size] of JSON.parse(index) as [string, number][]) {
    files.set(path, pack.subarray(offset, offset + size));
    offset += size;
  }
  return files;
}
