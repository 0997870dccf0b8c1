import {
  type Alias,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type LineCounter,
  type Node,
} from "yaml";
import { didYouMean, quote } from "../model/index.js";
import { FileError } from "./errors.js";

export interface YamlFile {
  path: string;
  text: string;
  lines: LineCounter;
  anchored: Map<Alias, Node>;
}

/** A value in a YAML file, read as one type or another. Every complaint gives line and column. */
export class YamlValue {
  readonly #file: YamlFile;
  readonly #node: Node | null;
  readonly #start: number;
  readonly #end: number;
  /** What messages call it. */
  readonly name: string;

  /** `offset` places a value that was left out. */
  constructor(file: YamlFile, node: unknown, name: string, offset: number) {
    const written = isNode(node) ? node : null;
    this.#file = file;
    this.#node = isAlias(written) ? (file.anchored.get(written) ?? null) : written;
    [this.#start, this.#end] = written?.range ?? [offset, offset];
    this.name = name;
  }

  get place(): string {
    const { line, col } = this.#file.lines.linePos(this.#start);
    return `${this.#file.path}:${line}:${col}`;
  }

  get source(): string {
    const text = this.#file.text.slice(this.#start, this.#end).trim();
    return text.slice(0, 200).replace(/\n\s*/g, " ");
  }

  get isList(): boolean {
    return isSeq(this.#node);
  }

  get isMap(): boolean {
    return isMap(this.#node);
  }

  /** A scalar's value: `null` when it is left out, and `undefined` for a list or a map. */
  get scalar(): unknown {
    return isScalar(this.#node) ? this.#node.value : this.#node === null ? null : undefined;
  }

  fail(cause: string): never {
    throw new FileError(this.place, cause);
  }

  /** `expected` completes "must be". */
  wrongType(expected: string, hint = ""): never {
    const { scalar } = this;
    const text =
      typeof scalar === "string" ? `the text ${quote(scalar.slice(0, 40))}` : this.#typed;
    const given = this.isList ? "a list" : this.isMap ? "a map" : text || "nothing";
    return this.fail(`${this.name} must be ${expected}, not ${given}.${hint && ` ${hint}`}`);
  }

  text(): string {
    if (typeof this.scalar === "string") return this.scalar;
    const flow = /^[[{]/.test(this.source);
    return this.wrongType("text", this.#typed || flow ? "To mean text, put it in quotes." : "");
  }

  /** Text, or a number or boolean exactly as it was typed: `1.10` and `007` stay as they are. */
  textAsTyped(): string {
    const { scalar } = this;
    const plain = typeof scalar === "number" || typeof scalar === "boolean";
    return plain || (scalar === null && this.#typed === "") ? this.#typed : this.text();
  }

  wholeNumber(min: number, max: number): number {
    const { scalar } = this;
    if (Number.isInteger(scalar) && Number(scalar) >= min && Number(scalar) <= max) {
      return Number(scalar);
    }
    const quoted = typeof scalar === "string" && /^\d+$/.test(scalar);
    return this.wrongType(`a whole number from ${min} to ${max}`, quoted ? "Drop the quotes." : "");
  }

  boolean(): boolean {
    return typeof this.scalar === "boolean" ? this.scalar : this.wrongType("true or false");
  }

  /** `example` shows a good one. */
  list(itemName: string, example: string): YamlValue[] {
    if (!isSeq(this.#node)) return this.wrongType("a list", `Write it as ${example}`);
    return this.#node.items.map((item) => new YamlValue(this.#file, item, itemName, this.#start));
  }

  /** With `known`, any other key is refused. `noun` is what a key is called. */
  map(example: string, known?: readonly string[], noun = "key"): Map<string, YamlValue> {
    if (!isMap(this.#node)) return this.wrongType("a map", `Write it as ${example}`);
    const values = new Map<string, YamlValue>();
    for (const pair of this.#node.items) {
      const key = new YamlValue(this.#file, pair.key, `a ${noun}`, this.#start);
      const name = key.textAsTyped();
      if (known && !known.includes(name)) key.unknownName(noun, name, known);
      if (values.has(name)) key.fail(`${quote(name)} is given twice`);
      values.set(name, new YamlValue(this.#file, pair.value, name, key.#start));
    }
    return values;
  }

  unknownName(noun: string, name: string, known: readonly string[]): never {
    const hint = didYouMean(name, known) || ` Use one of ${known.join(", ")}.`;
    return this.fail(`unknown ${noun} ${quote(name.slice(0, 60))}.${hint}`);
  }

  /** Runs a check whose own errors have no place. */
  attempt<Result>(check: () => Result, hint = ""): Result {
    try {
      return check();
    } catch (error) {
      if (error instanceof FileError) throw error;
      return this.fail((error as Error).message + hint);
    }
  }

  get #typed(): string {
    return isScalar(this.#node) ? (this.#node.source ?? "") : "";
  }
}
