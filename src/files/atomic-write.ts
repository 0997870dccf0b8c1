import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fchmodSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { onFile } from "./errors.js";
import { makeDirectory } from "./make-directory.js";
import { Temporary } from "./temporary.js";

export type Content = string | Uint8Array;

/** A file that appears whole or not at all. Its directory is made if need be. */
export class AtomicFile {
  readonly #path: string;
  readonly #target: string;
  /** `null` for a device or a pipe, which must be written to and not replaced. */
  readonly #temporary: Temporary | null;
  #descriptor: number | null = null;

  /** Without a `mode`, a file that is replaced keeps its own. */
  constructor(path: string, mode?: number) {
    const existing = onFile(path, "write", () => statSync(path, { throwIfNoEntry: false }));
    this.#path = path;
    this.#target = existing?.isFile() ? realpathSync(path) : path;
    const temporary = existing && !existing.isFile() ? null : new Temporary(dirname(this.#target));
    this.#temporary = temporary;
    this.#orDiscard(() => {
      if (temporary) makeDirectory(dirname(path));
      this.#descriptor = temporary ? openSync(temporary.path, "wx", mode) : openSync(path, "w");
      if (temporary && existing && mode === undefined) {
        fchmodSync(this.#descriptor, existing.mode & 0o777);
      }
    });
  }

  write(content: Content): void {
    const descriptor = this.#open();
    onFile(this.#path, "write", () => writeFileSync(descriptor, content));
  }

  commit(): void {
    const descriptor = this.#open();
    if (this.#temporary) this.#orDiscard(() => fsyncSync(descriptor));
    closeSync(this.detach());
  }

  /** Gives the file its name now, and the caller its descriptor, to go on writing and to close. */
  detach(): number {
    const descriptor = this.#open();
    this.#orDiscard(() => this.#temporary && renameSync(this.#temporary.path, this.#target));
    this.#descriptor = null;
    this.discard();
    return descriptor;
  }

  /** Leaves the path as it was. Harmless after `commit`. */
  discard(): void {
    if (this.#descriptor !== null) closeSync(this.#descriptor);
    this.#descriptor = null;
    this.#temporary?.remove();
  }

  #orDiscard(operations: () => void): void {
    try {
      onFile(this.#path, "write", operations);
    } catch (error) {
      this.discard();
      throw error;
    }
  }

  #open(): number {
    if (this.#descriptor === null) throw new Error(`${this.#path} is already closed`);
    return this.#descriptor;
  }
}

/**
 * Opens a file that is to grow under its name. It is a new file and not the old one emptied, so two
 * runs never write into each other: the one that opens last has the name.
 */
export function openAnew(path: string, mode?: number): number {
  // A rename would replace a file that is read-only.
  if (existsSync(path)) onFile(path, "write", () => accessSync(path, constants.W_OK));
  return new AtomicFile(path, mode).detach();
}

export function piecesOf(content: Content | Iterable<Content>): Iterable<Content> {
  return typeof content === "string" || ArrayBuffer.isView(content)
    ? [content as Content]
    : content;
}

/** Replaces a file with some content, or with the pieces of it. A failure changes nothing. */
export function writeFileAtomically(
  path: string,
  content: Content | Iterable<Content>,
  mode?: number,
): void {
  const file = new AtomicFile(path, mode);
  try {
    for (const piece of piecesOf(content)) file.write(piece);
    file.commit();
  } finally {
    file.discard();
  }
}
