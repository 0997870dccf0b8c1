import {
  cursorLineIndex,
  type Grid,
  gridOf,
  type Run,
  type RunStyle,
  runsOf,
  runText,
  type Snapshot,
  styleOf,
} from "../../../model/index.js";
import { endIndex, firstIndex, isWrapped, rowAt, screenStart } from "../rows.js";

/** No question is looked for further above the cursor than this. */
const MAX_ROWS = 300;
/** Longer lines are data, and would make the patterns slow. */
const MAX_LINE_LENGTH = 2000;

/** A line as the program printed it, with wrapped rows joined. */
export interface ViewLine {
  /** The absolute index of its first row. */
  index: number;
  text: string;
  runs: readonly Run[];
  /** The cells left free in its last row. */
  room: number;
}

/** The end of a snapshot, where a question that still waits must be. Lines are read on demand. */
export class View {
  readonly snapshot: Snapshot;
  /** The position in this view of the cursor's line. */
  readonly cursor: number;
  /** The position of the last line that has text, or -1. */
  readonly last: number;
  /** Whether the cursor is after all the text of its line. */
  readonly cursorAtEnd: boolean;
  /** The first row of each line, then the end. */
  readonly #starts: number[] = [];
  readonly #lines: ViewLine[] = [];
  #grid: Grid | undefined;

  constructor(snapshot: Snapshot) {
    this.snapshot = snapshot;
    const [cursor, end] = [cursorLineIndex(snapshot), endIndex(snapshot)];
    const top = Math.max(firstIndex(snapshot), cursor - MAX_ROWS);
    for (let row = top; row < end; row++) {
      if (row === top || !isWrapped(snapshot, row - 1)) this.#starts.push(row);
    }
    this.cursor = this.#starts.findLastIndex((start) => start <= cursor);
    this.#starts.push(end);
    let last = this.#starts.length - 2;
    while (last >= 0 && this.text(last) === "") last--;
    this.last = last;
    const { width, wrapped } = rowAt(snapshot, cursor);
    this.cursorAtEnd = !wrapped && snapshot.cursor.x >= Math.min(width, snapshot.cols - 1);
  }

  /** The visible screen, for what is found by its place and its colour. */
  get grid(): Grid {
    this.#grid ??= gridOf(this.snapshot);
    return this.#grid;
  }

  /** The position in this view of the line that holds a row of the screen. */
  positionOfRow(row: number): number {
    const index = screenStart(this.snapshot) + row;
    return this.#starts.findLastIndex((start) => start <= index);
  }

  /** Outside the view, a line is blank. */
  line(position: number): ViewLine {
    const [index, end] = [this.#starts[position], this.#starts[position + 1]];
    if (index === undefined || end === undefined) {
      return { index: -1, text: "", runs: [], room: this.snapshot.cols };
    }
    this.#lines[position] ??= this.#read(index, end);
    return this.#lines[position];
  }

  text(position: number): string {
    return this.line(position).text;
  }

  /** The text without a frame drawn around it. Columns stay where they are. */
  unboxed(position: number): string {
    const text = this.text(position);
    if (/^\s*[╭╰┌└╔╚┏┗][─═━]/.test(text) || /^[─═━╌]{8,}$/.test(text)) return "";
    if (!/^\s*[│║┃]/.test(text)) return text;
    return text
      .replace(/[│║┃]/, " ")
      .replace(/[│║┃]$/, "")
      .trimEnd();
  }

  /** The cells that a line's text could still have taken, inside its frame if it has one. */
  freeCells(position: number): number {
    const { text, room } = this.line(position);
    const frame = text.length - this.unboxed(position).length;
    return room + Math.max(0, frame - 2);
  }

  styleAt(position: number, offset: number): RunStyle | null {
    let end = 0;
    for (const run of this.line(position).runs) {
      end += runText(run).length;
      if (offset < end) return styleOf(run);
    }
    return null;
  }

  /** Whether a line without a frame follows a full row, and so may go on within a word. */
  isCut(position: number): boolean {
    return this.line(position - 1).room === 0 && this.unboxed(position) === this.text(position);
  }

  /** Joins lines that the program broke itself: within a word if the row was full. */
  joined(from: number, to: number): string {
    let text = "";
    for (let position = from; position < to; position++) {
      const part = this.unboxed(position);
      text += this.isCut(position) ? part : ` ${part.trimStart()}`;
    }
    return text.trim();
  }

  #read(index: number, end: number): ViewLine {
    const runs: Run[] = [];
    let [text, room] = ["", 0];
    for (let at = index; at < end && text.length <= MAX_LINE_LENGTH; at++) {
      const row = rowAt(this.snapshot, at);
      const own = runsOf(row.content);
      runs.push(...own, row.text.slice(own.reduce((sum, run) => sum + runText(run).length, 0)));
      text += row.text;
      room = this.snapshot.cols - row.width;
    }
    return { index, text: text.length > MAX_LINE_LENGTH ? "…" : text.trimEnd(), runs, room };
  }
}

export const isFaint = (style: RunStyle | null): boolean => !!style?.d || style?.fg === 8;
