// A slip in a path must not cost a file, so we replace only a file of the kind that we write.
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { FileError, onFile } from "./errors.js";

const HEAD_BYTES = 256 * 1024;

export interface FileKind {
  /** With its article: "a dump". */
  name: string;
  /** Whether a file that starts so is of this kind. */
  is(head: Buffer): boolean;
}

export const kindMatching = (name: string, pattern: RegExp): FileKind => ({
  name,
  is: (head) => pattern.test(head.toString("latin1")),
});

/** The start of a regular file. Anything else has nothing in it to lose, and gives no bytes. */
export function headOf(path: string): Buffer {
  const stats = statSync(path, { throwIfNoEntry: false });
  const head = Buffer.alloc(stats?.isFile() ? Math.min(stats.size, HEAD_BYTES) : 0);
  if (head.length === 0) return head;
  const descriptor = openSync(path, "r");
  try {
    return head.subarray(0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}

/** Throws if writing to the path would destroy a file of another kind. */
export function refuseOtherKind(path: string, kind: FileKind): void {
  const head = onFile(path, "write", () => headOf(path));
  if (head.length === 0 || kind.is(head)) return;
  const advice = "Choose another name, or remove it first";
  throw new FileError(path, `it exists and is not ${kind.name}, so it is not replaced. ${advice}`);
}
