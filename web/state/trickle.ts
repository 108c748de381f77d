const CHUNK = 16_384;
const WORK_MS = 30;

/**
 * Bytes in small pieces, with pauses in which the page can paint. Small pieces also let a
 * reader stop in time, since each is inflated whole before it can be counted.
 */
export function trickle(content: Uint8Array): ReadableStream<Uint8Array<ArrayBuffer>> {
  let start = 0;
  let rested = performance.now();
  return new ReadableStream({
    async pull(controller) {
      if (start >= content.length) return controller.close();
      if (performance.now() - rested > WORK_MS) {
        await pause();
        rested = performance.now();
      }
      controller.enqueue(content.slice(start, start + CHUNK));
      start += CHUNK;
    },
  });
}

/** A timer would do, except that a tab in the background gets only one a second. */
async function pause(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  await new Promise((resume) => {
    port1.onmessage = resume;
  });
  port1.close();
}
