import type { NativeRow, NativeTerminal } from "../ghostty/index.js";
import { textWidth } from "../model/index.js";
import { COUNTABLE_CELLS } from "./scrollback.js";
import type { Tap } from "./tap.js";

const [PRIVATE_MODE, FULL_RESET] = Buffer.from("?c");
/** The start of a piece that is a whole private mode, and not one of those that switch screens. */
const KEEPS_SCREEN = /^\?(?!(?:\d*;)*0*(?:47|1047|1049)\D)[\d;]*[a-z$]/;
const LINE_END_SPACES = /(?<! ) +$/gm;
/** Stands before each concealed character. It is no character, and a program's own is replaced. */
export const CONCEALED = "\ufdd0";

function withConcealedMarked({ text, spans }: NativeRow): string {
  const own = (part: string): string => part.replaceAll(CONCEALED, "\ufffd");
  if (!spans.some(({ style }) => style?.invisible)) return own(text);
  const parts = spans.map(({ start, style }, index) => {
    const part = own(text.slice(start, spans[index + 1]?.start));
    return style?.invisible ? part.replace(/\S/gu, `${CONCEALED}$&`) : part;
  });
  return own(text.slice(0, spans[0]?.start)) + parts.join("");
}

/**
 * Reads each row of the primary screen as it scrolls off, before Ghostty can drop it. A row is kept
 * as its text, with a newline unless it runs on into the next row.
 */
export class Transcriber implements Tap {
  /** Rows were lost, or would pass the limit, so it has stopped. */
  overflowed = false;
  /** The alternate screen has been on at some time. */
  usedAlternate = false;
  readonly #native: NativeTerminal;
  readonly #trims: boolean;
  #room: number;
  /** Whole lines that Ghostty no longer holds, so that nothing can change them. */
  #final = "";
  /** The rows after those that it no longer holds either, of a line that goes on. */
  #unfinished = "";
  /** The rows of Ghostty's history, which a resize may still reflow or bring back. */
  #held: string[] = [];
  /** The size changed, so `#held` must be read again once the primary screen shows. */
  #reflowed = false;
  /** The primary screen as it was when the alternate one hid it. */
  #hidden = "";

  /** The terminal must be new. `limit` counts characters. */
  constructor(native: NativeTerminal, options: { trims: boolean; limit: number }) {
    this.#native = native;
    this.#trims = options.trims;
    this.#room = options.limit;
  }

  /** Everything down to the cursor's row or the last with text, which has no newline. */
  text(): string {
    const screen = this.#native.alternate ? this.#hidden : this.#screen();
    return this.#final + this.#trimmed(this.#unfinished + this.#held.join("") + screen);
  }

  write(data: Buffer, start: number, end: number): void {
    if (this.overflowed) return;
    const native = this.#native;
    const { columns } = native;
    this.#beforeChange(start === 0 || this.#maySwitchScreens(data, start, end));
    native.write(data, start, end);
    if (end - start === 1 && data[start] === FULL_RESET && !native.alternate) {
      // A reset on the alternate screen erases the primary's history before it can be read again.
      if (native.historyRows === 0) this.#erased();
    }
    if (native.columns !== columns) this.#reflowed = true;
    this.#afterChange();
  }

  resize(columns: number, rows: number): void {
    if (this.overflowed) return;
    const native = this.#native;
    this.#beforeChange(false);
    native.resize(columns, rows);
    this.#reflowed = true;
    this.#afterChange();
  }

  /** The emulator cuts a write just before the `?` of each private mode. */
  #maySwitchScreens(data: Buffer, start: number, end: number): boolean {
    if (data[start] !== PRIVATE_MODE) return false;
    return !KEEPS_SCREEN.test(data.toString("latin1", start, Math.min(end, start + 64)));
  }

  #beforeChange(mayHide: boolean): void {
    if (this.#native.alternate) return;
    this.#finish(this.#held.length - this.#native.historyRows);
    if (mayHide) this.#hidden = this.#screen();
  }

  #afterChange(): void {
    const native = this.#native;
    this.usedAlternate ||= native.alternate;
    if (native.alternate) return;
    const { historyRows, columns } = native;
    if (this.#reflowed) this.#held = [];
    else if (historyRows < this.#held.length) this.#erased();
    else if ((historyRows - this.#held.length) * columns > COUNTABLE_CELLS) this.overflowed = true;
    this.#reflowed = false;
    if (!this.overflowed) this.#read(this.#held.length, historyRows, this.#held);
  }

  /** The last row of an erased history runs on into nothing. */
  #erased(): void {
    if (this.#held.at(-1)?.endsWith("\n") === false) this.#held.push("\n");
    this.#finish(this.#held.length);
  }

  /** Makes final the oldest rows, which Ghostty has pruned or erased. */
  #finish(count: number): void {
    if (count <= 0) return;
    const rows = this.#held.splice(0, count).join("");
    const end = rows.lastIndexOf("\n") + 1;
    if (end > 0) {
      this.#final += this.#trimmed(this.#unfinished + rows.slice(0, end));
      this.#unfinished = "";
    }
    this.#unfinished += rows.slice(end);
    this.#room -= rows.length;
    if (this.#room < 0) this.overflowed = true;
  }

  #screen(): string {
    const { historyRows, rows, cursorRow } = this.#native;
    const texts = this.#read(historyRows, historyRows + rows, []);
    const last = texts.findLastIndex((text, row) => row <= cursorRow || text !== "\n");
    return texts
      .slice(0, last + 1)
      .join("")
      .replace(/\n$/, "");
  }

  #read(from: number, to: number, into: string[]): string[] {
    const native = this.#native;
    if (from === to) return into;
    native.reader.readHistory(from, to, (row, read) => {
      const { points } = native.reader;
      const last = native.columns - 1;
      // Ghostty reuses the rows of an erased history with their wraps. A true wrap fills its row.
      const runsOn =
        points.wrapped(row) && textWidth(read.text, { cells: read.cells ?? undefined }) > last;
      const text = withConcealedMarked(read);
      if (!runsOn) into.push(`${text}\n`);
      else into.push(points.isPadding(row, last) ? text.slice(0, -1) : text);
    });
    return into;
  }

  #trimmed(text: string): string {
    return this.#trims ? text.replace(LINE_END_SPACES, "") : text;
  }
}
