import { fsyncSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeFileAtomically } from "../../files/atomic-write.js";
import { withDescriptor } from "../../files/descriptor.js";
import { FileError, onFile } from "../../files/errors.js";
import { makeDirectory } from "../../files/make-directory.js";
import { pathWithin } from "../../files/paths.js";
import { checkKey, isName, MAX_OBJECT_BYTES, TOO_LARGE } from "./keys.js";
import type { Store } from "./store.js";

export class DirectoryStore implements Store {
  readonly location: string;

  constructor(directory: string) {
    this.location = directory;
  }

  async get(key: string): Promise<Buffer | null> {
    const path = this.#existing(key);
    if (path === null) return null;
    return onFile(path, "read", () => {
      const stats = statSync(path);
      if (!stats.isFile()) throw new FileError(path, "it is not a file");
      if (stats.size > MAX_OBJECT_BYTES) throw new FileError(path, TOO_LARGE);
      return readFileSync(path);
    });
  }

  async put(key: string, bytes: Uint8Array): Promise<void> {
    const path = join(this.location, checkKey(key));
    onFile(path, "write", () => makeDirectory(dirname(path)));
    this.#existing(dirname(key));
    this.#existing(key);
    writeFileAtomically(path, bytes);
    // The caller deletes its own copy next, so the new name must be on the disk too.
    onFile(path, "write", () => withDescriptor(dirname(path), fsyncSync));
  }

  async list(folder: string): Promise<string[]> {
    const path = this.#existing(folder);
    if (path === null) return [];
    return onFile(path, "read", () => readdirSync(path, { withFileTypes: true }))
      .filter((entry) => !entry.isDirectory() && isName(entry.name))
      .map((entry) => entry.name)
      .sort();
  }

  /** The real path of a key, or `null`. A link that leads out of the store is refused. */
  #existing(key: string): string | null {
    const path = join(this.location, checkKey(key));
    return onFile(path, "read", () => {
      if (!statSync(path, { throwIfNoEntry: false })) return null;
      const real = realpathSync(path);
      if (pathWithin(realpathSync(this.location), real) !== null) return real;
      throw new FileError(path, "it is a link that leads out of the store");
    });
  }
}
