import { MODE, type NativeTerminal, type Tap, type TapSource } from "../emulator/index.js";
import type { Command } from "./commands.js";
import { Printer, UNAFFORDABLE } from "./printer.js";
import { SIDE_MARGINS_MODE } from "./region.js";
import { Rows } from "./rows.js";
import { Scanner } from "./scanner.js";

const NUL = Uint8Array.of(0);
const FULL_RESET = 0x63;
const COLUMN_MODE = 3;
const COLUMN_MODE_ALLOWED = 40;
const CLEAR_ON_LEAVING = 1047;
const CLEAR_ON_ENTERING = 1049;
const SCREEN_MODES = [47, CLEAR_ON_LEAVING, CLEAR_ON_ENTERING];
const ROW_MODES = [...SCREEN_MODES, COLUMN_MODE, SIDE_MARGINS_MODE];

/** Cuts each write at the commands that may move or touch rows, and follows them one by one. */
export class Tracker implements Tap {
  readonly source: TapSource;
  readonly rows: Rows;
  /** Grows whenever the text may have changed. */
  version = 0;
  readonly #native: NativeTerminal;
  readonly #scanner = new Scanner();
  readonly #printer: Printer;
  /** Ghostty holds the first bytes of a UTF-8 character. */
  #midCharacter = false;

  /** The terminal must be new. */
  constructor(source: TapSource) {
    this.source = source;
    this.#native = source.native;
    this.rows = new Rows(source);
    this.#printer = new Printer(source.native, this.rows);
  }

  get repainted(): boolean {
    return this.#scanner.repainted;
  }

  write(data: Buffer, start: number, end: number): void {
    this.version++;
    const { stage } = this.#native;
    const view = new DataView(data.buffer, data.byteOffset, data.length);
    stage.hold(data, start, end);
    try {
      for (let at = start; at < end; ) {
        at = this.#writeRun(data, view, at, end);
        const { command } = this.#scanner;
        if (command === null) continue;
        this.#endCharacter(data[at] as number);
        this.#follow(command, data, at++);
      }
    } finally {
      stage.clear();
    }
  }

  resize(columns: number, rows: number): void {
    this.version++;
    this.rows.resize(columns, rows);
  }

  /** Writes up to the last byte of the next command at most, and returns how far it got. */
  #writeRun(data: Buffer, view: DataView, start: number, end: number): number {
    const { rows } = this;
    const scanner = this.#scanner;
    const first = data[start] as number;
    this.#endCharacter(first);
    const row = this.#native.cursorRow;
    const budget = this.#printer.budget(row);
    const stop =
      budget === 0 && scanner.isText(first)
        ? scanner.scan(view, start, start + 1, 1, UNAFFORDABLE)
        : scanner.scan(view, start, end, budget, this.#printer.lineCost(row));
    if (stop === start) return stop;
    if (scanner.spent > 0) {
      this.#printer.print(data, start, stop, scanner.spent, row);
    } else {
      this.#native.write(data, start, stop);
      if (scanner.edited) rows.ledger.touch(row, row);
    }
    this.#midCharacter =
      scanner.textEnd === stop && (data[stop - 1] as number) >= 0x80 && !this.#native.atGround;
    return stop;
  }

  /**
   * A byte that breaks off a character first prints U+FFFD, which may wrap. NUL does that and no
   * more, so the two effects can be told apart.
   */
  #endCharacter(next: number): void {
    if (!this.#midCharacter || next >= 0x80) return;
    this.#midCharacter = false;
    this.#printer.print(NUL, 0, 1, 1, this.#native.cursorRow);
  }

  /** `data[at]` completes the command, and Ghostty has all that came before it. */
  #follow(command: Command, data: Buffer, at: number): void {
    const native = this.#native;
    if (command === "move") native.write(data, at, at + 1);
    else if (command === "repeat") this.#printer.repeat(this.#scanner.firstParameter(1));
    else if (command === "modes") this.#setModes(data, at);
    else if (command === "eraseDisplay") this.source.counted(() => this.#eraseDisplay(data, at));
    else if (command === "reset") this.source.counted(() => this.#reset(data, at));
    else if (command === "margins") this.#setMargins(data, at);
    else this.#moveLines(command, data, at);
  }

  #moveLines(command: Command, data: Buffer, at: number): void {
    const { rows } = this;
    const native = this.#native;
    const { top, bottom, left, right } = rows.region;
    const { cursorRow: row, cursorColumn: before } = native;
    native.write(data, at, at + 1);
    // A prompt mark returns the carriage first, and goes on to a new line only if that moved it.
    const column = command === "promptMark" ? native.cursorColumn : before;
    const inside = top <= row && row <= bottom && left <= column && column <= right;
    const count = this.#scanner.firstParameter(1);
    if (command === "scrollUp") rows.scrolledUp(Math.min(count, bottom - top + 1));
    else if (command === "scrollDown") rows.shifted("down", top, count);
    else if (!inside) return;
    else if (command === "insertLines") rows.shifted("down", row, count);
    else if (command === "deleteLines") rows.shifted("up", row, count);
    else if (command === "reverseIndex") rows.shifted("down", top, row === top ? 1 : 0);
    else if (row === bottom && (command === "index" || column !== before)) rows.scrolledUp(1);
  }

  #eraseDisplay(data: Buffer, at: number): void {
    const { cursorRow: row, historyRows } = this.#native;
    this.#native.write(data, at, at + 1);
    const part = this.#scanner.firstParameter(0);
    if (part === 0) this.rows.ledger.touch(row);
    else if (part === 1) this.rows.ledger.touch(0, row);
    else if (part === 2 || part === 22) this.#cleared(historyRows);
  }

  /** ED 22, and any clear at a marked prompt, first scroll the text into history. */
  #cleared(historyBefore: number): void {
    const { rows } = this;
    rows.archived(rows.ledger.rows - 1, this.#native.historyRows - historyBefore);
    rows.ledger.touch();
  }

  #reset(data: Buffer, at: number): void {
    const { rows } = this;
    this.#setMargins(data, at);
    rows.followScreen();
    rows.ledger.touch();
    if (data[at] === FULL_RESET) rows.dropAlternate();
  }

  #setMargins(data: Buffer, at: number): void {
    this.#native.write(data, at, at + 1);
    this.rows.readRegion();
    if (this.rows.region.narrow) this.#scanner.repainted = true;
  }

  #setModes(data: Buffer, at: number): void {
    const modes = this.#scanner.parameters;
    if (!modes.some((mode) => ROW_MODES.includes(mode))) {
      const row = this.#native.cursorRow;
      this.#native.write(data, at, at + 1);
      if (this.#native.cursorRow !== row) this.#scanner.repainted = true;
      return;
    }
    // One sequence may switch screens and back, so it is broken off and sent mode by mode.
    const final = String.fromCharCode(data[at] as number);
    for (const mode of modes) this.source.counted(() => this.#setMode(mode, final));
  }

  #setMode(mode: number, final: string): void {
    const { rows } = this;
    const native = this.#native;
    const { columns, historyRows } = native;
    const sequence = Buffer.from(`\x1b[?${mode}${final}`);
    if (SCREEN_MODES.includes(mode) && final !== "l") rows.mayLeavePrimary();
    native.write(sequence, 0, sequence.length);
    const switched = rows.followScreen();
    const setsColumns = mode === COLUMN_MODE && native.mode(COLUMN_MODE_ALLOWED);
    if (switched || setsColumns) this.#scanner.repainted = true;

    if (native.columns !== columns) rows.resized(native.mode(MODE.autoWrap));
    else if (setsColumns) this.#cleared(historyRows);
    else if (mode === SIDE_MARGINS_MODE) rows.readRegion();
    else if (mode === CLEAR_ON_LEAVING && switched) rows.dropAlternate();
    else if (mode === CLEAR_ON_ENTERING && rows.alternate) {
      if (switched) rows.ledger.renew();
      else rows.ledger.touch();
    }
  }
}
