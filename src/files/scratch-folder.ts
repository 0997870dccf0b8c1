import { mkdirSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { onFile } from "./errors.js";
import { Temporary } from "./temporary.js";

/**
 * Makes a folder among the system's temporary files that only this user can enter. Its path is the
 * real one, so it holds in any working directory, and is what a program's getcwd gives on macOS.
 */
export function makeScratchFolder(): Temporary {
  const folder = new Temporary(onFile(tmpdir(), "write", () => realpathSync(tmpdir())));
  try {
    onFile(folder.path, "write", () => mkdirSync(folder.path, 0o700));
    return folder;
  } catch (error) {
    folder.remove();
    throw error;
  }
}
