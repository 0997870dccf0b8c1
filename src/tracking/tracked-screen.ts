import { Emulator } from "../emulator/index.js";
import { MAX_COLUMNS, MAX_ROWS, MIN_COLUMNS, MIN_ROWS } from "../model/index.js";
import { MAX_SCROLLBACK, type RowId } from "./ledger.js";
import {
  joinRows,
  type LogicalLine,
  lineHolding,
  type RowText,
  rowText,
  visibleRows,
  withoutTrailingBlanks,
} from "./lines.js";
import { type Rendering, render } from "./rendering.js";
import { Tracker } from "./tracker.js";

/** The visible grid as last read. */
interface Reading {
  version: number;
  rows: RowText[];
  lines: LogicalLine[];
}

/** A screen whose rows have ids, so that text that was erased can be told from text that moved. */
export class TrackedScreen {
  static readonly MIN_WIDTH: number = MIN_COLUMNS;
  static readonly MIN_HEIGHT: number = MIN_ROWS;
  static readonly MAX_WIDTH: number = MAX_COLUMNS;
  static readonly MAX_HEIGHT: number = MAX_ROWS;
  static readonly MAX_SCROLLBACK: number = MAX_SCROLLBACK;

  readonly #emulator: Emulator;
  readonly #borrowed: boolean;
  readonly #tracker: Tracker;
  #reading: Reading | null = null;

  /** A size outside the limits is clamped, and one not yet known counts as the smallest. */
  constructor(width: number | undefined, height: number | undefined);
  /** @internal Tracks an emulator that nothing was written to. Its owner closes it. */
  constructor(emulator: Emulator);
  constructor(width: number | undefined | Emulator, height?: number) {
    this.#borrowed = width instanceof Emulator;
    this.#emulator =
      width instanceof Emulator
        ? width
        : new Emulator({ ...clampSize(width, height), scrollback: MAX_SCROLLBACK });
    this.#tracker = this.#emulator.tap((source) => new Tracker(source));
  }

  /**
   * Grows with each line scrolled, inserted or deleted, each switch of screens and each change of
   * size. While it stands still, text that disappears was erased or overwritten in place.
   */
  get evicted(): number {
    return this.#tracker.rows.evicted;
  }

  /** Whether the program has ever done more than print and advance. */
  get repainted(): boolean {
    return this.#tracker.repainted;
  }

  write(data: string | Uint8Array): void {
    this.#emulator.write(data);
  }

  /** Clamps like the constructor. The size it already has changes nothing. */
  resize(width: number | undefined, height: number | undefined): void {
    const { columns, rows } = clampSize(width, height);
    this.#emulator.resize(columns, rows);
  }

  size(): { width: number; height: number } {
    return { width: this.#emulator.columns, height: this.#emulator.rows };
  }

  /** Starts a new burst. */
  clearDirty(): void {
    this.#tracker.rows.forgetTouches();
  }

  /** The text, where its burst starts, and the map from the text back to rows. */
  render(): Rendering {
    const { source, rows } = this.#tracker;
    const { columns } = this.#emulator;
    const history = source.keptHistory(MAX_SCROLLBACK).map((line) => rowText(line, columns));
    return render(history, this.#read().rows, rows.ledger);
  }

  textAndBurst(): { text: string; burstStart: number } {
    const { text, burstStart } = this.render();
    return { text, burstStart };
  }

  /** The scrollback and then the grid, with wrapped rows joined and no blank lines at the end. */
  text(): string {
    return this.render().text;
  }

  /** Like `text`, without the scrollback. */
  visibleText(): string {
    return withoutTrailingBlanks(this.#read().lines)
      .map((line) => line.text)
      .join("\n");
  }

  /** The visible part of the line that the cursor is on, even if the cursor is hidden. */
  cursorLine(): string {
    const { lines } = this.#read();
    return (lines[lineHolding(lines, this.#emulator.native.cursorRow)] as LogicalLine).text;
  }

  /** The line from this row of the grid on, or "" if there is no such row. */
  visibleRowLine(index: number): string {
    checkType("A row index", index, "number");
    const { rows, lines } = this.#read();
    const line = lines[lineHolding(lines, index)];
    if (!line || !Number.isInteger(index)) return "";
    return (joinRows(rows.slice(index, line.last + 1), index)[0] as LogicalLine).text;
  }

  /** The lowest visible line that contains the text, and the row at which it begins. */
  visibleRowOf(text: string): { index: number; line: string } | null {
    const line = this.#linesShowing(text).at(-1);
    return line ? { index: line.first, line: line.text } : null;
  }

  /** The one visible line that contains the text. `null` if none does, or more than one. */
  uniqueRowShowing(text: string): { id: RowId; line: string } | null {
    const [line, second] = this.#linesShowing(text);
    if (!line || second) return null;
    return { id: this.#tracker.rows.ledger.id(line.first), line: line.text };
  }

  /** Whether the row is still on the grid and its line still contains the text. */
  rowShows(id: RowId | null, text: string): boolean {
    checkType("The text to find", text, "string");
    return contains(this.#lineOf(id) ?? "", text);
  }

  /** Whether the row is on the grid, and if so whether its line is blank. */
  rowState(id: RowId | null): { present: boolean; blank: boolean } {
    const line = this.#lineOf(id);
    return { present: line !== null, blank: line === "" };
  }

  /** Frees the terminal. A session's `tracked` is closed by its session instead. */
  close(): void {
    if (!this.#borrowed) this.#emulator.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  #lineOf(id: RowId | null): string | null {
    this.#emulator.native.assertOpen();
    if (id === null) return null;
    checkType("A row id", id, "number");
    const row = this.#tracker.rows.ledger.visibleRowOf(id);
    return row === null ? null : this.visibleRowLine(row);
  }

  #linesShowing(text: string): LogicalLine[] {
    checkType("The text to find", text, "string");
    return this.#read().lines.filter((line) => contains(line.text, text));
  }

  #read(): Reading {
    const { version, source } = this.#tracker;
    source.native.assertOpen();
    if (this.#reading?.version !== version) {
      const rows = visibleRows(source.grid());
      this.#reading = { version, rows, lines: joinRows(rows, 0) };
    }
    return this.#reading;
  }
}

/** Empty text is in every line, so it picks out none. */
function contains(line: string, text: string): boolean {
  return text !== "" && line.includes(text);
}

function clampSize(width: number | undefined, height: number | undefined) {
  return {
    columns: clamp("width", width, MIN_COLUMNS, MAX_COLUMNS),
    rows: clamp("height", height, MIN_ROWS, MAX_ROWS),
  };
}

function clamp(name: string, value = 0, min: number, max: number): number {
  checkType(name, value, "number");
  return Math.min(max, Math.max(min, Math.floor(value) || 0));
}

function checkType(name: string, value: unknown, type: "number" | "string"): void {
  if (typeof value === type) return;
  const given = typeof value === "string" ? JSON.stringify(value) : String(value);
  throw new TypeError(`${name} must be a ${type}, not ${given}`);
}
