import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/** Where a package is installed. Its `exports` may forbid resolving a file in it. */
export function findPackage(name: string): string | undefined {
  const places = createRequire(import.meta.url).resolve.paths(name) ?? [];
  return places.map((place) => join(place, name)).find(existsSync);
}

export function inPackage(name: string, ...path: string[]): string {
  const folder = findPackage(name);
  if (!folder) throw new Error(`${name} is not installed`);
  return join(folder, ...path);
}
