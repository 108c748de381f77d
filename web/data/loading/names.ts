import { type DataSource, EXAMPLES } from "../../generated/contract";

export function nameOf({ file }: DataSource): string {
  return file.kind === "example" ? (exampleOf(file.key)?.title ?? file.key) : file.name;
}

export function exampleOf(key: string) {
  return EXAMPLES.find((example) => example.key === key);
}
