/** Hands a file to the browser to save. */
export function download(name: string, content: BlobPart, type = "text/plain"): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    content instanceof Blob ? content : new Blob([content], { type }),
  );
  link.download = name;
  link.click();
  // Some browsers read the address only after asking where to save.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
