import { FileError } from "../files/errors.js";
import { escapeControls } from "../model/index.js";

export function damagedAt(path: string, offset: number, cause: string): FileError {
  return new FileError(path, `damaged at byte ${offset}: ${cause}`);
}

/** The warning for a file that ends early. */
export function cutShort(path: string, cause: string, frames: number): string {
  return escapeControls(`${path}: ${cause}; whole frames before that: ${frames}`);
}
