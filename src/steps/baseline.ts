import { Emulator, withEmulator } from "../emulator/index.js";
import { getLine, gridOf, richTextToPlainText, type Snapshot } from "../model/index.js";
import type { LineMatch } from "../recording/line-search.js";
import type { Session } from "../session/index.js";

/** Output beyond this has long since replaced whatever was on the screen. */
const MAX_REPLAYED_BYTES = 256 * 1024;

/** The terminal just before an input, to tell the program's reaction from what was there. */
export class Baseline {
  readonly #session: Session;
  readonly #before: Snapshot;
  readonly #writes: number;
  #reprinted = { writes: -1, lines: new Set<string>() };

  /** Takes over the session's feed, which from now on holds the reaction. */
  constructor(session: Session, before: Snapshot) {
    this.#session = session;
    this.#before = before;
    this.#writes = session.live.writes;
    session.feed.rewind();
  }

  /** Whether the program has printed anything since, or ended. */
  get reacted(): boolean {
    const { writes, exit } = this.#session.live;
    return writes !== this.#writes || exit !== null;
  }

  /** Whether a line, or the wrapped text that starts on it, is not what it was. */
  changed(now: Snapshot, { index, text }: LineMatch): boolean {
    if (now.alternate !== this.#before.alternate) return true;
    const plain = (row: number): string => richTextToPlainText(now.lines[row] ?? "");
    const joined = text !== plain(index);
    for (let row = index; ; row++) {
      const old = getLine(this.#before, (now.linesOffset ?? 0) + row);
      if (old === undefined || richTextToPlainText(old) !== plain(row)) return true;
      if (!joined || !now.details?.[row]?.wrapped) return false;
    }
  }

  /** Whether the program has printed the line again, as a pager does its prompt. */
  reprinted(now: Snapshot, { index }: LineMatch): boolean {
    const { writes } = this.#session.live;
    if (this.#reprinted.writes !== writes)
      this.#reprinted = { writes, lines: this.#reactionAlone() };
    return this.#reprinted.lines.has(richTextToPlainText(now.lines[index] ?? ""));
  }

  /** The lines that the reaction leaves on a blank terminal. */
  #reactionAlone(): Set<string> {
    const { columns, rows, cursor } = gridOf(this.#before);
    return withEmulator(new Emulator({ columns, rows }), (blank) => {
      blank.write(`\x1b[${cursor.row + 1};${cursor.column + 1}H`);
      blank.write(this.#session.feed.written.subarray(-MAX_REPLAYED_BYTES));
      return new Set(blank.snapshot().lines.map(richTextToPlainText));
    });
  }
}
