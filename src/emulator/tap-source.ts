import type { NativeTerminal } from "../ghostty/index.js";
import type { Grid, Line } from "../model/index.js";
import { lineOf, withWrap } from "./native-line.js";
import type { Scrollback } from "./scrollback.js";
import type { Viewport } from "./viewport.js";

/** What a tap may read of its emulator. */
export class TapSource {
  readonly native: NativeTerminal;
  readonly #viewport: Viewport;
  readonly #scrollback: Scrollback;

  constructor(native: NativeTerminal, viewport: Viewport, scrollback: Scrollback) {
    this.native = native;
    this.#viewport = viewport;
    this.#scrollback = scrollback;
  }

  /**
   * Brackets a command that erases or hides history. The emulator's own cuts miss one that has a
   * control in the middle. History may be pruned before and after it.
   */
  counted(command: () => void): void {
    this.#scrollback.count();
    command();
    this.#scrollback.count();
  }

  /** The visible rows, also in the middle of a write. Valid until history is read or it changes. */
  grid(): Grid {
    this.#viewport.invalidate();
    const { grid } = this.#viewport;
    this.#viewport.invalidate();
    return grid;
  }

  /** The last lines of the scrollback that the emulator keeps. Only between writes. */
  keptHistory(most: number): Line[] {
    if (this.native.alternate) return [];
    this.#viewport.invalidate();
    const { contents, details } = this.#scrollback.read();
    const first = Math.max(0, contents.length - most);
    return contents.slice(first).map((content, at) => ({
      content,
      detail: details[first + at] ?? null,
    }));
  }

  /** The last lines that Ghostty holds, which a resize may bring back. At any time, but slower. */
  heldHistory(most: number): Line[] {
    const { native } = this;
    const held = native.historyRows;
    const lines: Line[] = [];
    if (held === 0 || most === 0) return lines;
    this.#viewport.invalidate();
    native.reader.readHistory(Math.max(0, held - most), held, (row, read) => {
      lines.push(withWrap(lineOf(read), native, row));
    });
    return lines;
  }
}
