import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** Enough to notice most changes, and few enough to cost an `open` nothing. */
const MAX_ENTRIES = 400;
const SKIPPED = new Set(["node_modules", "__pycache__"]);

/** The size and time of the entries nearest to the top of a directory, by relative path. */
export function inventory(directory: string): Map<string, string> {
  const found = new Map<string, string>();
  const folders = [""];
  for (const folder of folders) {
    try {
      for (const name of readdirSync(join(directory, folder))) {
        if (found.size >= MAX_ENTRIES) return found;
        if (SKIPPED.has(name) && folder !== "") continue;
        const path = join(folder, name);
        const stats = lstatSync(join(directory, path));
        found.set(path, stats.isDirectory() ? "" : `${stats.size} ${stats.mtimeMs}`);
        if (stats.isDirectory() && !SKIPPED.has(name)) folders.push(path);
      }
    } catch {
      // What cannot be read, or has just gone, tells nothing.
    }
  }
  return found;
}

/** The paths that have come or changed since `before`, and then those that have gone. */
export function changedSince(before: Map<string, string>, directory: string): string[] {
  const now = inventory(directory);
  const paths = new Set([...now.keys(), ...before.keys()]);
  return [...paths].filter((path) => now.get(path) !== before.get(path) && !SKIPPED.has(path));
}
