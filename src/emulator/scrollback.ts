import type { NativeTerminal } from "../ghostty/index.js";
import { type LineDetail, MAX_ROWS, type RichText } from "../model/index.js";
import { HistoryCuts } from "./history-cuts.js";
import { ModeWatcher } from "./mode-watcher.js";
import { MODE } from "./modes.js";
import { lineOf, withWrap } from "./native-line.js";
import type { Tap } from "./tap.js";

/** No page of Ghostty's holds more cells than this, and it prunes only whole pages. */
const PAGE_CELLS = 60_000;
/** A piece of a write adds about this many cells at most, if each byte is a line feed. */
const PIECE_CELLS = 1_300_000;
const MAX_PIECE_BYTES = 16_384;
/** A large write is searched for cuts this much at a time, while it is in the processor's cache. */
const WINDOW_BYTES = 4 * MAX_PIECE_BYTES;
/** A piece that scrolls more than this, by repeat counts, may have met the byte limit. */
export const COUNTABLE_CELLS = 16_000_000;
const FLOOD_BYTES = 256 * 1024 * 1024;
const MAX_BYTES = 2 ** 31;

/**
 * Keeps exactly `limit` lines and counts those that leave. Ghostty prunes by pages and says
 * nothing when it does, so it is left unlimited while it writes, and told when to prune.
 */
export class Scrollback {
  /** The lines that have left the kept history. */
  evicted = 0;
  /** Grows when `evicted` stops being comparable with its earlier values. */
  epoch = 0;
  tap: Tap | null = null;
  readonly #native: NativeTerminal;
  readonly #limit: number;
  readonly #focusMode = new ModeWatcher(MODE.focusEvents);
  readonly #onFocusMode: () => void;
  #columns: number;
  /** The rows that Ghostty holds, of which the last `#kept` count. */
  #held = 0;
  #kept = 0;
  /** The primary screen was reflowed while hidden, and is not yet measured. */
  #unmeasured = false;
  #contents: RichText[] = [];
  #details: (LineDetail | null)[] = [];
  #cacheStart = 0;

  /** `onFocusMode` is called just after each sequence that may have turned on focus events. */
  constructor(native: NativeTerminal, limit: number, onFocusMode: () => void) {
    this.#onFocusMode = onFocusMode;
    this.#native = native;
    this.#limit = limit;
    this.#columns = native.columns;
    this.#limitBytes();
  }

  /** Every line that has scrolled off the top of the primary screen in this epoch and before. */
  get scrolled(): number {
    return this.evicted + this.#kept;
  }

  write(data: Buffer): void {
    if (data.length > WINDOW_BYTES) {
      for (let start = 0; start < data.length; start += WINDOW_BYTES) {
        this.write(data.subarray(start, start + WINDOW_BYTES));
      }
      return;
    }
    const cuts = new HistoryCuts(data);
    for (let start = 0; start < data.length; ) {
      const most = Math.min(MAX_PIECE_BYTES, Math.floor(PIECE_CELLS / this.#columns));
      let end = Math.min(cuts.pieceEnd(start), start + most);
      if (this.#unmeasured) end = cuts.screenSwitchEnd(start, end);
      const focusModeEnd = this.#focusMode.find(data, start, end);
      if (focusModeEnd >= 0) end = focusModeEnd;
      (this.tap ?? this.#native).write(data, start, end);
      if (focusModeEnd >= 0) this.#onFocusMode();
      this.count();
      // With clustering off, Ghostty attaches a combining mark without marking its row as changed.
      if (!this.#native.mode(MODE.graphemeClustering)) this.#native.reader.markStale();
      start = end;
    }
  }

  resize(columns: number, rows: number): void {
    // With no scrollback, nothing may come back when the screen grows.
    if (this.#limit === 0) this.#native.limitScrollback("SCROLLBACK_MAX_BYTES", 0);
    (this.tap ?? this.#native).resize(columns, rows);
    this.#loseTrack();
    this.count();
  }

  /** Whether `read` has rows to fetch, after which the viewport must be read again. */
  get behind(): boolean {
    const cachedEnd = this.#cacheStart + this.#contents.length;
    return this.#kept > 0 && (cachedEnd < this.scrolled || !!this.#details.at(-1)?.padded);
  }

  /** The kept lines of the primary screen, oldest first. The arrays are reused. */
  read(): { contents: readonly RichText[]; details: readonly (LineDetail | null)[] } {
    const gone = this.evicted - this.#cacheStart;
    if (gone > 0) {
      this.#contents.splice(0, gone);
      this.#details.splice(0, gone);
      this.#cacheStart = this.evicted;
    }
    // The one edit that reaches history: erasing a wide character clears the gap it left above.
    if (this.#details.at(-1)?.padded) {
      this.#contents.pop();
      this.#details.pop();
    }
    const missing = this.#kept - this.#contents.length;
    if (missing > 0) {
      this.#native.reader.readHistory(this.#held - missing, this.#held, (row, read) => {
        const { content, detail } = withWrap(lineOf(read), this.#native, row);
        this.#contents.push(content);
        this.#details.push(detail);
      });
    }
    return { contents: this.#contents, details: this.#details };
  }

  /** Catches up with Ghostty's history, and prunes it. */
  count(): void {
    const native = this.#native;
    // A program can change the width itself, with DECCOLM.
    if (native.columns !== this.#columns) this.#loseTrack();
    if (native.alternate) return;
    const held = native.historyRows;
    const growth = held - this.#held;
    if (growth * this.#columns > COUNTABLE_CELLS && !this.#unmeasured) this.#loseTrack();
    if (held > 1 && (this.#held <= 1 || this.#unmeasured)) native.reader.parkViewport();
    if (this.#unmeasured) {
      this.#unmeasured = false;
      this.#kept = Math.min(held, this.#limit);
    } else if (growth < 0) {
      this.evicted += this.#kept;
      this.#kept = Math.min(held, this.#limit);
    } else {
      this.evicted += Math.max(0, this.#kept + growth - this.#limit);
      this.#kept = Math.min(this.#kept + growth, this.#limit);
    }
    this.#held = held;
    this.#prune();
  }

  #prune(): void {
    const page = Math.ceil(PAGE_CELLS / this.#columns);
    // The spare rows make what a taller screen pulls back independent of when pruning ran.
    const needed = this.#limit + MAX_ROWS + page;
    if (this.#held <= needed + page) return;
    this.#native.limitScrollback("SCROLLBACK_MAX_LINES", needed);
    this.#native.limitScrollback("SCROLLBACK_MAX_LINES", null);
    this.#held = this.#native.historyRows;
    this.#native.reader.parkViewport();
  }

  #loseTrack(): void {
    this.epoch++;
    this.#unmeasured = true;
    this.#columns = this.#native.columns;
    this.#contents = [];
    this.#details = [];
    this.#cacheStart = this.evicted;
    this.#limitBytes();
  }

  /** Bounds what one piece can take. A cell with a style of its own takes up to 128 bytes. */
  #limitBytes(): void {
    const bytes = FLOOD_BYTES + 128 * (this.#limit + MAX_ROWS) * this.#columns;
    this.#native.limitScrollback("SCROLLBACK_MAX_BYTES", Math.min(MAX_BYTES, bytes));
  }
}
