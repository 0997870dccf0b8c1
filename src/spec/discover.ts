import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { globSync } from "tinyglobby";

export const SPEC_NAMES = "*.spec.yml or *.spec.yaml";

export interface Discovery {
  /** In an order that is the same on every machine, which sharding relies on. */
  files: string[];
  /** The paths that were directories. */
  directories: string[];
}

/** Files below a directory, outside hidden ones and `node_modules`. */
export function filesBelow(directory: string, pattern: string): string[] {
  const options = { cwd: directory, ignore: ["**/node_modules/**"], expandDirectories: false };
  return globSync(`**/${pattern}`, options).map((file) => join(directory, file));
}

/** A path that is not a directory counts as a spec, so one that is missing fails when it is read. */
export function discover(paths: readonly string[]): Discovery {
  const directories = paths.filter((path) =>
    statSync(path, { throwIfNoEntry: false })?.isDirectory(),
  );
  const found = paths.flatMap((path) =>
    directories.includes(path) ? filesBelow(path, "*.spec.{yml,yaml}") : join(path),
  );
  const once = new Map(found.map((file) => [resolve(file), file]));
  return { files: [...once.values()].sort(), directories };
}
