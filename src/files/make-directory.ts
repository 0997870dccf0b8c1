import { mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";

const isDirectory = (path: string): boolean =>
  !!statSync(path, { throwIfNoEntry: false })?.isDirectory();

/**
 * Makes a directory and its parents. Node's own `recursive` never returns where a parent exists and
 * can hold nothing, as with a working directory that was removed, or /proc.
 */
export function makeDirectory(path: string, mode?: number): void {
  if (isDirectory(path)) return;
  makeDirectory(dirname(path), mode);
  try {
    mkdirSync(path, mode);
  } catch (error) {
    // Another process may have been quicker.
    if (!isDirectory(path)) throw error;
  }
}
