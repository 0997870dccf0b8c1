import { readFileSync, statSync } from "node:fs";
import { type Document, isMap, isNode, LineCounter, parseDocument } from "yaml";
import { FileError, onFile } from "../recording/errors.js";

const MAX_BYTES = 256 * 1024;

export type Place = readonly (string | number)[];

/** A YAML file that can say where each of its values stands. */
export class ConfigDocument {
  readonly value: unknown;
  readonly #path: string;
  readonly #lines = new LineCounter();
  readonly #document: Document;

  constructor(path: string) {
    this.#path = path;
    const document = parseDocument(readText(path), {
      lineCounter: this.#lines,
      prettyErrors: false,
      merge: true,
    });
    this.#document = document;
    const [fault] = [...document.errors, ...document.warnings];
    if (fault) {
      const isTag = fault.code === "TAG_RESOLVE_FAILED";
      const cause = isTag ? 'put a value that begins with "!" in quotes' : fault.message;
      throw new FileError(this.#at(fault.pos[0]), cause);
    }
    this.value = this.within([], () => document.toJS({ maxAliasCount: 100 }));
  }

  /** `file:line:column` of a value or its key, or of the nearest one around it. */
  locate(place: Place): string {
    const parent = this.#document.getIn(place.slice(0, -1), true);
    const key =
      isMap(parent) && parent.items.find((pair) => String(pair.key) === place.at(-1))?.key;
    const node = key || this.#document.getIn(place, true);
    if (isNode(node) && node.range) return this.#at(node.range[0]);
    return place.length > 0 ? this.locate(place.slice(0, -1)) : this.#path;
  }

  /** Adds the place to whatever reading the value there throws. */
  within<Result>(place: Place, read: () => Result): Result {
    try {
      return read();
    } catch (error) {
      if (error instanceof FileError) throw error;
      throw new FileError(this.locate(place), (error as Error).message);
    }
  }

  #at(offset: number): string {
    const { line, col } = this.#lines.linePos(offset);
    return `${this.#path}:${line}:${col}`;
  }
}

function readText(path: string): string {
  const bytes = onFile(path, "read", () => {
    const stats = statSync(path);
    if (!stats.isFile()) throw new FileError(path, "it is not a regular file");
    if (stats.size > MAX_BYTES) throw new FileError(path, "a config file is limited to 256 KiB");
    return readFileSync(path);
  });
  const mark = bytes.toString("hex", 0, 2);
  const encoding = mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new FileError(path, "it is not UTF-8 text");
  }
}
