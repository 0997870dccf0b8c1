import {
  closeSync,
  fchmodSync,
  fsyncSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { onFile } from "./errors.js";

export type Content = string | Uint8Array;

/** A file that appears whole or not at all. Its directory is made if need be. */
export class AtomicFile {
  readonly #path: string;
  readonly #target: string;
  /** `null` for a device or a pipe, which must be written to and not replaced. */
  readonly #temporary: string | null;
  #descriptor: number | null;

  /** Without a `mode`, a file that is replaced keeps its own. */
  constructor(path: string, mode?: number) {
    const existing = onFile(path, "write", () => statSync(path, { throwIfNoEntry: false }));
    const unique = `${process.pid}-${Math.random().toString(36).slice(2)}`;
    this.#path = path;
    this.#target = existing?.isFile() ? realpathSync(path) : path;
    this.#temporary =
      existing && !existing.isFile() ? null : join(dirname(this.#target), `.${unique}.tmp`);
    this.#descriptor = onFile(path, "write", () => {
      if (this.#temporary === null) return openSync(path, "w");
      mkdirSync(dirname(path), { recursive: true });
      const descriptor = openSync(this.#temporary, "wx", mode);
      if (existing && mode === undefined) fchmodSync(descriptor, existing.mode & 0o777);
      return descriptor;
    });
  }

  write(content: Content): void {
    const descriptor = this.#open();
    onFile(this.#path, "write", () => writeFileSync(descriptor, content));
  }

  commit(): void {
    const descriptor = this.#open();
    try {
      onFile(this.#path, "write", () => {
        if (this.#temporary === null) return;
        fsyncSync(descriptor);
        renameSync(this.#temporary, this.#target);
      });
    } finally {
      this.discard();
    }
  }

  /** Leaves the path as it was. Harmless after `commit`. */
  discard(): void {
    if (this.#descriptor === null) return;
    closeSync(this.#descriptor);
    this.#descriptor = null;
    if (this.#temporary !== null) rmSync(this.#temporary, { force: true });
  }

  #open(): number {
    if (this.#descriptor === null) throw new Error(`${this.#path} is already closed`);
    return this.#descriptor;
  }
}

/** Replaces a file with some content, or with the pieces of it. A failure changes nothing. */
export function writeFileAtomically(
  path: string,
  content: Content | Iterable<Content>,
  mode?: number,
): void {
  const file = new AtomicFile(path, mode);
  try {
    const whole = typeof content === "string" || ArrayBuffer.isView(content);
    for (const piece of whole ? [content] : content) file.write(piece as Content);
    file.commit();
  } finally {
    file.discard();
  }
}
