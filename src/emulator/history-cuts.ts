const ESC = 0x1b;
const RESET = Buffer.from("\x1bc");
const [BRACKET, QUESTION, THREE, ERASE, FULL_RESET, MODE_OFF] = Buffer.from("[?3Jcl");

/**
 * Finds where to cut a write so that the history can be counted between the pieces. Its growth
 * must be known before anything that erases it (`CSI 3 J`, `ESC c`) or hides it (a private mode
 * can switch screens). A needless cut changes nothing, so no parser is needed.
 */
export class HistoryCuts {
  readonly #data: Buffer;
  #mode = -1;
  #erase = -1;
  #reset = -1;

  constructor(data: Buffer) {
    this.#data = data;
  }

  /** The end of the piece that starts at `start`. A byte that may erase is a piece by itself. */
  pieceEnd(start: number): number {
    if (this.#mayErase(start)) return start + 1;
    const data = this.#data;
    while (this.#mode <= start || (this.#mode < data.length && data[this.#mode - 1] !== BRACKET)) {
      this.#mode = this.#next(QUESTION as number, Math.max(start, this.#mode) + 1);
    }
    while (this.#erase <= start || (this.#erase < data.length && !this.#mayErase(this.#erase))) {
      this.#erase = this.#next(ERASE as number, Math.max(start, this.#erase) + 1);
    }
    if (this.#reset <= start) this.#reset = Math.min(data.length, this.#next(RESET, start) + 1);
    return Math.min(this.#mode, this.#erase, this.#reset);
  }

  /** Just past the next byte, before `end`, that may bring the primary screen back. */
  screenSwitchEnd(start: number, end: number): number {
    const index = this.#data.subarray(start, end).indexOf(MODE_OFF as number);
    return index < 0 ? end : start + index + 1;
  }

  #mayErase(index: number): boolean {
    const byte = this.#data[index];
    const before = this.#data[index - 1];
    if (byte === FULL_RESET) return before === undefined || before === ESC;
    return byte === ERASE && (before === undefined || before === THREE || before < 0x20);
  }

  #next(needle: number | Buffer, from: number): number {
    const index = this.#data.indexOf(needle, from);
    return index < 0 ? this.#data.length : index;
  }
}
