import type { NativeTerminal } from "../ghostty/index.js";
import type { Grid, Line, Position, ThemeColors } from "../model/index.js";
import type { TerminalColors } from "./colors.js";
import { lineOf, withWrap } from "./native-line.js";

/** The rows as last read. Text is read for each changed row, and styles only when asked for. */
class RowCache {
  readonly native: NativeTerminal;
  readonly texts: string[] = [];
  readonly #lines: (Line | undefined)[] = [];

  constructor(native: NativeTerminal) {
    this.native = native;
  }

  refresh(rows: number): void {
    if (this.texts.length !== rows) this.texts.length = this.#lines.length = rows;
    this.native.reader.update(this.#onChanged);
  }

  line(row: number): Line {
    const lines = this.#lines;
    if (!lines[row]) {
      this.native.reader.readRows(
        (index) => !lines[index],
        (index, read) => {
          lines[index] = lineOf(read);
        },
      );
    }
    return lines[row] as Line;
  }

  readonly #onChanged = (row: number, text: string): void => {
    this.texts[row] = text;
    this.#lines[row] = undefined;
  };
}

/** The screen between two writes. */
class LiveGrid implements Grid {
  readonly columns: number;
  readonly rows: number;
  readonly cursor: Position;
  readonly cursorVisible: boolean;
  readonly texts: readonly string[];
  readonly #cache: RowCache;
  readonly #terminalColors: TerminalColors;
  readonly #lines: Line[] = [];
  #colors: ThemeColors | undefined | null = null;

  constructor(cache: RowCache, colors: TerminalColors) {
    const { native } = cache;
    this.columns = native.columns;
    this.rows = native.rows;
    this.cursor = { row: native.cursorRow, column: native.cursorColumn };
    this.cursorVisible = native.cursorVisible;
    cache.refresh(this.rows);
    this.texts = cache.texts;
    this.#cache = cache;
    this.#terminalColors = colors;
  }

  get colors(): ThemeColors | undefined {
    if (this.#colors === null) this.#colors = this.#terminalColors.read();
    return this.#colors;
  }

  // The last row has nothing to run on into, whatever flag a scroll region left on it.
  wrapped(row: number): boolean {
    return row < this.rows - 1 && this.#cache.native.reader.points.wrapped(row);
  }

  line(row: number): Line {
    const cache = this.#cache;
    this.#lines[row] ??=
      row < this.rows - 1 ? withWrap(cache.line(row), cache.native, row) : cache.line(row);
    return this.#lines[row];
  }
}

/** The visible rows of a terminal, read lazily and kept until it changes. */
export class Viewport {
  readonly #cache: RowCache;
  readonly #colors: TerminalColors;
  #grid: Grid | null = null;

  constructor(native: NativeTerminal, colors: TerminalColors) {
    this.#cache = new RowCache(native);
    this.#colors = colors;
  }

  get grid(): Grid {
    this.#grid ??= new LiveGrid(this.#cache, this.#colors);
    return this.#grid;
  }

  invalidate(): void {
    this.#grid = null;
  }
}
