import {
  type Alias,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type LineCounter,
  type Node,
  Scalar,
} from "yaml";
import { didYouMean, editDistance, quote } from "../model/index.js";
import { FileError } from "./errors.js";
import { trapIn } from "./yaml-traps.js";

/** What stands for something else in a part of a file. */
export interface YamlScope {
  /** Gives each text its final form, or the value to read in its place. It comes before `rewrite`. */
  fill?: (text: string, value: YamlValue) => string | YamlValue;
  /** Gives the items that an item of a list stands for. */
  splice?: (item: YamlValue) => YamlValue[];
}

export interface YamlFile extends YamlScope {
  path: string;
  text: string;
  lines: LineCounter;
  anchored: Map<Alias, Node>;
  /** Rewrites each text as it is read. */
  rewrite?: (text: string, value: YamlValue) => string;
}

/** Lines and columns count from 1. */
export interface YamlPosition {
  file: string;
  line: number;
  column: number;
}

/** A fault at one place in a file. */
export class YamlError extends FileError {
  readonly position: YamlPosition;
  /** The message without the place. */
  readonly reason: string;

  constructor(position: YamlPosition, cause: string) {
    super(placeOf(position), cause);
    this.reason = cause;
    this.position = position;
  }
}

export const placeOf = ({ file, line, column }: YamlPosition): string =>
  `${file}:${line}:${column}`;

/** For a word that a user may reach for, ours that mean the same, the likeliest first. */
export type Synonyms = Record<string, readonly string[]>;

/** Rewritten text may stand where a number or a boolean is wanted. */
function scalarFor(source: string): Scalar {
  const typed = /^(\d+|true|false)$/.test(source);
  const value = typed ? (/\d/.test(source) ? Number(source) : source === "true") : source;
  return Object.assign(new Scalar(value), { source });
}

/** A value in a YAML file, read as one type or another. Every complaint gives line and column. */
export class YamlValue {
  readonly #file: YamlFile;
  readonly #written: Node | null;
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
    this.#written = written;
    const filled = typeof this.scalar === "string" ? file.fill?.(this.scalar, this) : undefined;
    if (filled instanceof YamlValue) {
      this.#file = { ...filled.#file, rewrite: file.rewrite, splice: file.splice };
      [this.#node, this.#written] = [filled.#node, filled.#written];
      [this.#start, this.#end] = [filled.#start, filled.#end];
    } else if (filled !== undefined && filled !== this.scalar) this.#node = scalarFor(filled);
    const { scalar } = this;
    const text = typeof scalar === "string" ? file.rewrite?.(scalar, this) : undefined;
    if (text !== undefined && text !== scalar) this.#node = scalarFor(text);
  }

  /** The same value, read in another scope. */
  within(scope: YamlScope): YamlValue {
    return new YamlValue({ ...this.#file, ...scope }, this.#written, this.name, this.#start);
  }

  /** The same value, with every text in it passed through `rewrite`, or left as written. */
  rewritten(rewrite: YamlFile["rewrite"]): YamlValue {
    return new YamlValue({ ...this.#file, rewrite }, this.#written, this.name, this.#start);
  }

  /** A value that was left out, at the same place. */
  get empty(): YamlValue {
    return new YamlValue(this.#file, null, this.name, this.#start);
  }

  get position(): YamlPosition {
    const { line, col } = this.#file.lines.linePos(this.#start);
    return { file: this.#file.path, line, column: col };
  }

  get place(): string {
    return placeOf(this.position);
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
    throw new YamlError(this.position, cause);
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
    this.#refuseTraps();
    if (typeof this.scalar === "string") return this.scalar;
    const flow = /^[[{]/.test(this.source);
    return this.wrongType("text", this.#typed || flow ? "To mean text, put it in quotes." : "");
  }

  /** Text, or a number or boolean exactly as it was typed: `1.10` and `007` stay as they are. */
  textAsTyped(): string {
    this.#refuseTraps();
    const { scalar } = this;
    const plain = typeof scalar === "number" || typeof scalar === "boolean";
    return plain || (scalar === null && this.#typed === "") ? this.#typed : this.text();
  }

  /** Any scalar that was written, as it was typed: also `~` and `null`. */
  word(): string {
    this.#refuseTraps();
    return this.scalar === null && this.#typed ? this.#typed : this.textAsTyped();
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
    return this.#node.items
      .map((item) => new YamlValue(this.#file, item, itemName, this.#start))
      .flatMap((item) => this.#file.splice?.(item) ?? item);
  }

  /** With `known`, any other key is refused. `noun` is what a key is called. */
  map(
    example: string,
    known?: readonly string[],
    noun = "key",
    synonyms?: Synonyms,
  ): Map<string, YamlValue> {
    if (!isMap(this.#node)) return this.wrongType("a map", `Write it as ${example}`);
    const values = new Map<string, YamlValue>();
    const literal = { ...this.#file, rewrite: undefined };
    for (const pair of this.#node.items) {
      const key = new YamlValue(literal, pair.key, `a ${noun}`, this.#start);
      const name = key.textAsTyped();
      if (known && !known.includes(name)) {
        const afterComma = this.#node.flow && pair.value === null && values.size > 0;
        const advice = afterComma ? " Inside { }, text with a comma needs quotes." : "";
        key.unknownName(noun, name, known, synonyms, advice);
      }
      if (values.has(name)) key.fail(`${quote(name)} is given twice`);
      values.set(name, new YamlValue(this.#file, pair.value, name, key.#start));
    }
    return values;
  }

  unknownName(
    noun: string,
    name: string,
    known: readonly string[],
    synonyms: Synonyms = {},
    advice = "",
  ): never {
    const given = name.slice(0, 60).toLowerCase();
    const synonym =
      Object.hasOwn(synonyms, given) && synonyms[given]?.find((word) => known.includes(word));
    // Among many short words, two edits can reach one that has nothing to do with it.
    const alike = known.filter((word) => {
      const lower = word.toLowerCase();
      const swapped = given[0] === lower[1] && given[1] === lower[0];
      return (
        lower[0] === given[0] ||
        swapped ||
        editDistance(given, lower) <= Math.max(1, given.length / 3)
      );
    });
    const nearest = synonym ? ` Did you mean ${quote(synonym)}?` : didYouMean(name, alike);
    const hint = nearest || ` Use one of ${known.join(", ")}.`;
    return this.fail(`unknown ${noun} ${quote(name.slice(0, 60))}.${hint}${advice}`);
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

  #refuseTraps(): void {
    const { anchored, text } = this.#file;
    const node = isAlias(this.#written) ? anchored.get(this.#written) : this.#written;
    if (!isScalar(node)) return;
    const trap = trapIn(node, text, !!node.anchor && [...anchored.values()].includes(node));
    if (trap) this.fail(trap);
  }

  get #typed(): string {
    return isScalar(this.#node) ? (this.#node.source ?? "") : "";
  }
}
