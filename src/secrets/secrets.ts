import {
  type CellSpan,
  currentGrid,
  type Grid,
  glyphsOf,
  gridOfLines,
  type Line,
} from "../model/index.js";
import { fittedMarker } from "../redact/marker.js";
import { linksOf, maskLine } from "../redact/mask-line.js";
import { tokensIn } from "./issued.js";
import { RowPieces } from "./row-pieces.js";
import { JoinedRows } from "./rows.js";
import { merged, SecretSearch, type Stretch } from "./search.js";
import { type TypedLine, Typing, type TypingTerminal } from "./typing.js";
import { secretsOfVariable, type Variables } from "./variables.js";

export const REASON = "secret";

/** What runners and Node print of an error. */
const ERROR_TEXTS = ["stack", "message", "diff", "actual", "expected"];
const INNER_ERRORS = ["cause", "errors", "error", "suppressed"];

const linesOf = (grid: Grid): Line[] => grid.texts.map((_, row) => grid.line(row));

/** The values that one session knows to be secret, and the ways to keep them out of what it writes. */
export class Secrets {
  /** Absent without a terminal, and once that has closed. */
  typing: Typing | undefined;
  #terminal: TypingTerminal | undefined;
  /** Not read until something is masked, so that a passing spec pays nothing for them. */
  readonly #unread: Variables[];
  readonly #values = new Set<string>();
  readonly #stored = new Map<string, { text: string; known: SecretSearch }>();
  readonly #names = new Map<string, string>();
  readonly #rowPieces = new RowPieces();
  #built: { key: string; search: SecretSearch } | undefined;
  #seeksTokens = false;

  constructor(variables: Variables[] = [process.env], terminal?: TypingTerminal) {
    this.#unread = variables;
    this.#terminal = terminal;
    this.typing = terminal && new Typing(terminal, (value) => this.#values.add(value));
  }

  get seeksTokens(): boolean {
    return this.#seeksTokens;
  }

  get values(): string[] {
    this.#readVariables();
    const emulator = this.#terminal?.emulator;
    if (!emulator || emulator.closed) return [...this.#values];
    if (this.#seeksTokens) this.#learnRows(currentGrid(emulator.screen));
    return [...this.#values, ...(this.typing?.pending() ?? [])];
  }

  /** The name of the variable that holds each value, for those that are all of one. */
  get variables(): ReadonlyMap<string, string> {
    this.#readVariables();
    return this.#names;
  }

  /** A search for all that is known now. */
  get search(): SecretSearch {
    const { values } = this;
    const key = values.join("\0");
    if (this.#built?.key !== key) this.#built = { key, search: new SecretSearch(values) };
    return this.#built.search;
  }

  addVariables(variables: Variables): void {
    this.#unread.push(variables);
  }

  /** For a value that the spec calls secret. A login gives tokens for it, so those count from now on. */
  add(value?: string): void {
    if (value) this.#values.add(value);
    this.#seeksTokens = true;
  }

  /** For values that were found elsewhere. */
  addValues(values: Iterable<string>): void {
    for (const value of values) this.#values.add(value);
  }

  /** Takes in what another session of the same test knows. */
  share(other: Secrets): void {
    // Under Jest it may be of another copy of this class, whose private members are closed to us.
    const pieces = other.rowPieces();
    this.addValues(other.values);
    this.#rowPieces.share(pieces);
    this.#seeksTokens ||= other.seeksTokens;
  }

  /** What single rows have held of a secret, those on the screen now included. */
  rowPieces(): RowPieces {
    this.#lookAtScreen();
    return this.#rowPieces;
  }

  /** Shows it the text of a screen that may be gone by the time that something is masked. */
  learn(text: string): void {
    if (this.#seeksTokens) for (const token of tokensIn(text)) this.#values.add(token);
  }

  isIn(text: string): boolean {
    return this.search.find(text).length > 0;
  }

  /** Whether no key of this line may be stored. */
  conceals(line: TypedLine): boolean {
    const found = this.isIn(line.text);
    return found || line.hidden;
  }

  /** The label to store for an input that typed these lines, if its own would give one away. */
  concealedLabel(
    { type, label }: { type: string; label: string },
    lines: readonly TypedLine[],
  ): string | undefined {
    const concealed = lines.filter((line) => this.conceals(line));
    if (concealed.length === 0) return undefined;
    // One key of a secret, or a short one, is nothing that a search could find.
    const masked = this.mask(label);
    return masked === label || concealed.some(({ hidden }) => hidden)
      ? `${type}(a secret)`
      : masked;
  }

  /** Markers are as long as what they cover, so a screen that is drawn in the text keeps its shape. */
  mask(text: string, search = this.search): string {
    let [masked, at] = ["", 0];
    for (const { start, end } of merged([...search.find(text), ...this.#rowPieces.find(text)])) {
      masked += text.slice(at, start) + fittedMarker(REASON, end - start);
      at = end;
    }
    return masked + text.slice(at);
  }

  /** A copy of plain data with each string masked. What holds no secret is not copied. */
  maskData<Value>(value: Value, search = this.search, seen = new Set<unknown>()): Value {
    if (search.empty) return value;
    if (typeof value === "string") return this.mask(value, search) as Value;
    const isPlain =
      Array.isArray(value) || (Object(value).constructor?.name ?? "Object") === "Object";
    if (typeof value !== "object" || value === null || !isPlain || seen.has(value)) return value;
    seen.add(value);
    const entries = Object.entries(value);
    const masked = entries.map(([key, item]) => [key, this.maskData(item, search, seen)]);
    seen.delete(value);
    if (masked.every(([, item], index) => Object.is(item, entries[index]?.[1]))) return value;
    const copy = Array.isArray(value) ? masked.map(([, item]) => item) : Object.fromEntries(masked);
    return copy as Value;
  }

  /** Masks an error in place, with its causes, so that it stays the same error. */
  maskError<Thrown>(error: Thrown, seen = new Set<unknown>()): Thrown {
    this.#lookAtScreen();
    const { search } = this;
    if (typeof error === "string") return this.mask(error, search) as Thrown;
    if (search.empty || typeof error !== "object" || error === null || seen.has(error))
      return error;
    seen.add(error);
    for (const name of new Set([...ERROR_TEXTS, ...INNER_ERRORS, ...Object.keys(error)])) {
      const value: unknown = Reflect.get(error, name);
      if (INNER_ERRORS.includes(name))
        for (const inner of [value].flat()) this.maskError(inner, seen);
      const masked = this.maskData(value, search);
      if (!Object.is(masked, value)) Reflect.set(error, name, masked);
    }
    return error;
  }

  /** The cells that hold a secret. */
  spans(grid: Grid): CellSpan[] {
    return this.#partsIn(grid).map(({ row, start, end }) => {
      const span = { row, from: 0, to: 0 };
      let offset = 0;
      for (const { text, wide } of glyphsOf(grid.line(row))) {
        if (offset >= end) break;
        offset += text.length;
        span.to += wide ? 2 : 1;
        if (offset <= start) span.from = span.to;
      }
      return span;
    });
  }

  /** The same grid with a marker in the cells of each secret, and none in its links. */
  grid(grid: Grid): Grid {
    return this.#maskGrid(grid, this.#partsIn(grid));
  }

  /** The same cells, with no secret in their links. */
  links(grid: Grid): Grid {
    return this.#maskGrid(grid, []);
  }

  /** For the text of a stored screen, which may show what is only later typed as a secret. */
  noteStored(name: string, text: string): void {
    this.#stored.set(name, { text, known: this.search });
  }

  /** Throws if a screen was stored with such a secret, so that the test fails and stores nothing. */
  checkStored(): void {
    for (const [name, { text, known }] of this.#stored) {
      this.#stored.delete(name);
      if (this.search.find(text).length <= known.find(text).length) continue;
      throw new Error(
        `Snapshot \`${name}\` shows a value that was typed as a secret afterwards. Give it a mask.`,
      );
    }
  }

  #maskGrid(grid: Grid, parts: readonly (Stretch & { row: number })[]): Grid {
    const { search } = this;
    if (search.empty) return grid;
    const lines = linesOf(grid);
    const masked = lines.map((line, row) => {
      const own = parts.filter((part) => part.row === row);
      if (own.length === 0 && linksOf(line).length === 0) return line;
      const reasonAt = (offset: number): string | undefined =>
        own.some(({ start, end }) => offset >= start && offset < end) ? REASON : undefined;
      return maskLine(line, reasonAt, (link) => this.mask(link, search));
    });
    if (masked.every((line, row) => line === lines[row])) return grid;
    return { ...gridOfLines(masked, grid), stored: grid.stored };
  }

  /** Call it while the screen can still be read. What is known stays known. */
  close(): void {
    if (this.#values.size > 0 || this.#seeksTokens) this.#lookAtScreen();
    this.#terminal = this.typing = undefined;
  }

  #readVariables(): void {
    for (const [name, whole] of this.#unread.splice(0).flatMap((some) => Object.entries(some))) {
      for (const value of secretsOfVariable(name, whole)) {
        this.#values.add(value);
        if (value === whole) this.#names.set(value, name);
      }
    }
  }

  #lookAtScreen(): void {
    const emulator = this.#terminal?.emulator;
    if (emulator && !emulator.closed) this.#partsIn(currentGrid(emulator.screen));
  }

  #learnRows(grid: Grid): void {
    this.learn(new JoinedRows(linesOf(grid), grid.columns).text);
  }

  #partsIn(grid: Grid): (Stretch & { row: number })[] {
    if (this.#seeksTokens) this.#learnRows(grid);
    const { search } = this;
    if (search.empty) return [];
    const rows = new JoinedRows(linesOf(grid), grid.columns);
    const parts = [...rows.partsOf(search.find(rows.text))];
    for (const part of parts) this.#rowPieces.add(grid.texts[part.row] ?? "", part);
    return parts;
  }
}
