/** Assets are stored gzipped, so that their size does not depend on how a host is set up. */
export function inflate(asset: ArrayBuffer, type = "application/octet-stream"): Response {
  const stream = new Response(asset).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}
