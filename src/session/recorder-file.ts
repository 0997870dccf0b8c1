import {
  closeSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readFileSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { openAnew } from "../files/atomic-write.js";
import { onFile } from "../files/errors.js";

/** A file that grows under its name, can hold back what comes next, and may be rewritten at its end. */
export class RecorderFile {
  readonly #path: string;
  readonly #descriptor: number;
  /** `null` for a pipe or a device, which cannot be rewritten and so gets everything at the end. */
  readonly #reader: number | null;
  #held: Uint8Array[] = [];

  constructor(path: string) {
    this.#path = path;
    this.#descriptor = openAnew(path);
    const isFile = fstatSync(this.#descriptor).isFile();
    this.#reader = isFile ? onFile(path, "write", () => openSync(path, "r")) : null;
  }

  hold(bytes: Uint8Array): void {
    this.#held.push(bytes);
  }

  /** Writes what is held. */
  flush(): void {
    if (this.#reader === null) return;
    for (const bytes of this.#held.splice(0)) this.#append(bytes);
  }

  /** What was written and what is held. Call it once. */
  read(): Buffer {
    const reader = this.#reader;
    const written = reader === null ? [] : onFile(this.#path, "read", () => [readFileSync(reader)]);
    return Buffer.concat([...written, ...this.#held]);
  }

  /** In place, since a rename would leave the old content wherever the file has been moved. */
  replace(content: Uint8Array): void {
    this.#held = this.#reader === null ? [content] : [];
    if (this.#reader === null) return;
    onFile(this.#path, "write", () => {
      ftruncateSync(this.#descriptor);
      for (let at = 0; at < content.length; )
        at += writeSync(this.#descriptor, content, at, content.length - at, at);
    });
  }

  /** Writes what is held, unless it is to be dropped. */
  close(drop: boolean): void {
    try {
      if (!drop) for (const bytes of this.#held.splice(0)) this.#append(bytes);
    } finally {
      closeSync(this.#descriptor);
      if (this.#reader !== null) closeSync(this.#reader);
    }
  }

  #append(bytes: Uint8Array): void {
    onFile(this.#path, "write", () => writeFileSync(this.#descriptor, bytes));
  }
}
