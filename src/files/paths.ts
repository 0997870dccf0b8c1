// `capture event` imports this file, so it must stay cheap to load.
import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";

/** The way from a directory to a path, or `null` if the path lies outside it. Links are not followed. */
export function pathWithin(directory: string, path: string): string | null {
  const way = relative(directory, path);
  return way.split(sep)[0] === ".." ? null : way;
}

/** A path as short as it can be for someone in the working directory. */
export const displayPath = (path: string): string => pathWithin(process.cwd(), path) ?? path;

/** The nearest directory, from this one upward, that holds one of these paths. */
export function findUpward(start: string, ...names: string[]): string | null {
  for (let directory = resolve(start); ; directory = dirname(directory)) {
    if (names.some((name) => existsSync(join(directory, name)))) return directory;
    if (dirname(directory) === directory) return null;
  }
}
