import { statSync } from "node:fs";

export function sameFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) => statSync(path, { throwIfNoEntry: false }));
  return !!first && first.ino === second?.ino && first.dev === second.dev;
}
