import { type DataSource, EXAMPLES } from "../../generated/contract";

export function nameOf({ file }: DataSource): string {
  return file.kind === "file" ? file.name : (exampleOf(file.key)?.title ?? file.key);
}

export function exampleOf(key: string) {
  return EXAMPLES.find((example) => example.key === key);
}
