import {
  closeSync,
  fstatSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { dirname } from "node:path";
import { onFile } from "./errors.js";
import { Temporary } from "./temporary.js";

/**
 * A file that one run writes, shows under a name while it grows, and then reads back. Another run
 * may take the name meanwhile, and each still reads its own.
 */
export class LiveFile {
  readonly #path: string;
  readonly #draft: Temporary;
  #descriptor: number | null = null;

  constructor(path: string) {
    this.#path = path;
    this.#draft = new Temporary(dirname(path));
  }

  /** Where the writer is to create it. */
  get draft(): string {
    return this.#draft.path;
  }

  /** Moves the draft to its name, where it outlives a kill. Only the first call does anything. */
  show(): void {
    if (this.#descriptor !== null) return;
    onFile(this.#path, "write", () => {
      this.#descriptor = openSync(this.draft, "r");
      renameSync(this.draft, this.#path);
    });
    this.#draft.remove();
  }

  /** Call it once, when the writer has finished. */
  read(): Buffer {
    return onFile(this.#path, "read", () => readFileSync(this.#descriptor ?? this.draft));
  }

  /** Frees the name, unless another file has it by now. */
  remove(): void {
    if (this.#descriptor === null) return;
    const own = fstatSync(this.#descriptor, { bigint: true });
    onFile(this.#path, "write", () => {
      const named = statSync(this.#path, { bigint: true, throwIfNoEntry: false });
      if (named?.ino === own.ino) rmSync(this.#path, { force: true });
    });
  }

  /** What was shown stays, and a draft that never was goes. */
  close(): void {
    if (this.#descriptor !== null) closeSync(this.#descriptor);
    this.#descriptor = null;
    this.#draft.remove();
  }
}
