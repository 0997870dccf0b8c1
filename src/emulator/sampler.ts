import type { NativeTerminal } from "../ghostty/index.js";
import type { Line, Snapshot } from "../model/index.js";
import type { Scrollback } from "./scrollback.js";
import type { Viewport } from "./viewport.js";

const NO_HISTORY = { contents: [], details: [] };

/** A series of snapshots. Each reader has its own, so that each sees the `null` after a resize. */
export class Sampler {
  readonly #native: NativeTerminal;
  readonly #viewport: Viewport;
  readonly #scrollback: Scrollback;
  #epoch: number;
  #origin = 0;

  constructor(native: NativeTerminal, viewport: Viewport, scrollback: Scrollback) {
    this.#native = native;
    this.#viewport = viewport;
    this.#scrollback = scrollback;
    this.#epoch = scrollback.epoch;
  }

  take(timestamp: number = Date.now()): Snapshot {
    const { alternate, title } = this.#native;
    if (!alternate && this.#scrollback.behind) this.#viewport.invalidate();
    const history = alternate ? NO_HISTORY : this.#scrollback.read();
    const { grid } = this.#viewport;

    const rows: Line[] = [];
    let count = grid.cursor.row + 1;
    for (let row = 0; row < grid.rows; row++) {
      const line = grid.line(row);
      rows.push(line);
      if (row >= count && (line.content !== "" || line.detail)) count = row + 1;
    }
    rows.length = count;

    const snapshot: Snapshot = {
      lines: (history.contents as Snapshot["lines"]).concat(rows.map((line) => line.content)),
      cursor: {
        x: grid.cursor.column,
        y: count - 1 - grid.cursor.row,
        visible: grid.cursorVisible,
      },
      cols: grid.columns,
      rows: grid.rows,
      alternate,
      linesOffset: this.#offset(),
      timestamp,
    };
    if (rows.some((line) => line.detail) || history.details.some((detail) => detail)) {
      snapshot.details = [...history.details, ...rows.map((line) => line.detail)];
    }
    if (history.contents.length > 0 && count < grid.rows)
      snapshot.screenTop = history.contents.length;
    if (grid.colors) snapshot.colors = grid.colors;
    if (title) snapshot.title = title;
    return snapshot;
  }

  #offset(): number | null {
    const { epoch, evicted } = this.#scrollback;
    if (epoch === this.#epoch) return evicted - this.#origin;
    this.#epoch = epoch;
    this.#origin = evicted;
    return null;
  }
}
