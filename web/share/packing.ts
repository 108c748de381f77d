/** Any text, compressed into letters that are safe in an address and in HTML. */

/** A refusal whose message is meant for the user. */
export class SharingError extends Error {}

export const MOST_LINK_BYTES = 20_000_000;
const CHUNK = 8192;

/** The format has a checksum, so a changed letter is noticed. */
export async function compress(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const letters = base64(new Uint8Array(await new Response(stream).arrayBuffer()));
  return letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function expand(letters: string, mostBytes = MOST_LINK_BYTES): Promise<string> {
  try {
    return await inflate(bytes(letters.replaceAll("-", "+").replaceAll("_", "/")), mostBytes);
  } catch (error) {
    if (error instanceof SharingError) throw error;
    throw new SharingError("It is damaged, perhaps cut short when it was copied.");
  }
}

function inflate(packed: Uint8Array<ArrayBuffer>, mostBytes: number): Promise<string> {
  let [read, written] = [0, 0];
  // A chunk is inflated whole before it can be counted, so chunks go in small.
  const source = new ReadableStream<BufferSource>({
    pull(controller) {
      if (read >= packed.length) return controller.close();
      controller.enqueue(packed.subarray(read, read + CHUNK));
      read += CHUNK;
    },
  });
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      written += chunk.length;
      if (written > mostBytes) {
        throw new SharingError(
          `It unpacks to more than ${mostBytes / 1e6} MB, which is the limit.`,
        );
      }
      controller.enqueue(chunk);
    },
  });
  const parts: BlobPart[] = [];
  const sink = new WritableStream({ write: (chunk) => void parts.push(chunk) });
  const inflated = source.pipeThrough(new DecompressionStream("deflate")).pipeThrough(counter);
  return inflated.pipeTo(sink).then(() => new Blob(parts).text());
}

export function base64(content: Uint8Array): string {
  let text = "";
  for (let start = 0; start < content.length; start += CHUNK) {
    text += Reflect.apply(String.fromCharCode, null, content.subarray(start, start + CHUNK));
  }
  return btoa(text);
}

export function bytes(text: string): Uint8Array<ArrayBuffer> {
  const letters = atob(text);
  const content = new Uint8Array(letters.length);
  for (let i = 0; i < content.length; i++) content[i] = letters.charCodeAt(i);
  return content;
}
