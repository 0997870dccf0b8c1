import { getSystemErrorMap } from "node:util";
import { escapeControls } from "../model/index.js";

/** A file that cannot be read or written. The message names it, the place in it and the cause. */
export class FileError extends Error {
  override readonly name = "FileError";

  constructor(path: string, cause: string, options?: ErrorOptions) {
    super(escapeControls(`${path}: ${cause}`), options);
  }
}

/** Runs file operations, and puts a failed system call in plain words. */
export function onFile<T>(path: string, verb: "read" | "write", operations: () => T): T {
  try {
    return operations();
  } catch (cause) {
    const { errno, code } = cause as NodeJS.ErrnoException;
    if (errno === undefined) throw cause;
    const reason = code === "EISDIR" ? "it is a directory" : getSystemErrorMap().get(errno)?.[1];
    throw new FileError(path, `cannot ${verb} it: ${reason ?? code}`, { cause });
  }
}
