import { MODE, type NativeTerminal, type TapSource } from "../emulator/index.js";
import { Landmark } from "./landmark.js";
import { IdSource, Ledger, MAX_SCROLLBACK } from "./ledger.js";
import { type Region, readRegion, wholeScreen } from "./region.js";

/** The rows of both screens: applies each movement to their ids, and counts it. */
export class Rows {
  evicted = 0;
  /** That of the screen that is showing. */
  ledger: Ledger;
  region: Region;
  alternate = false;
  readonly #source: TapSource;
  readonly #native: NativeTerminal;
  readonly #ids = new IdSource();
  /** That of the other screen, if it has rows to come back to. */
  #hidden: Ledger | null = null;
  /** Taken on leaving the primary screen, which cannot be read while it is hidden. */
  #landmark: Landmark | null = null;
  #hiddenResized = false;

  constructor(source: TapSource) {
    this.#source = source;
    this.#native = source.native;
    this.ledger = this.#newLedger();
    this.region = wholeScreen(source.native);
  }

  /** Whether lines that scroll off the top of the region go to the scrollback. */
  get archives(): boolean {
    return !this.alternate && this.region.top === 0 && !this.region.narrow;
  }

  readRegion(): void {
    this.region = readRegion(this.#native);
  }

  forgetTouches(): void {
    this.ledger.forgetTouches();
    this.#hidden?.forgetTouches();
  }

  /** The region scrolled up by `count` lines. */
  scrolledUp(count: number): void {
    if (this.archives) this.archived(this.region.bottom, count);
    else this.shifted("up", this.region.top, count);
  }

  /** The rows down to `last` moved up, into the scrollback. */
  archived(last: number, count: number): void {
    if (count <= 0) return;
    this.ledger.archive(last, count);
    this.evicted += count;
  }

  /** The rows from `first` to the bottom of the region moved, and some were dropped. */
  shifted(direction: "up" | "down", first: number, lines: number): void {
    const { bottom, narrow } = this.region;
    const count = Math.min(lines, bottom - first + 1);
    if (count === 0) return;
    // A row that is now made of parts of two is neither of them.
    if (narrow) this.ledger.renew(first, bottom);
    else if (direction === "up") this.ledger.shiftUp(first, bottom, count);
    else this.ledger.shiftDown(first, bottom, count);
    this.evicted += count;
  }

  /** Call before anything that may hide the primary screen, and `followScreen` after it. */
  mayLeavePrimary(): void {
    if (this.alternate) return;
    // A resize may blank any row, but drops none at or above the cursor.
    this.#landmark = new Landmark(this.#source, { lowest: this.#native.cursorRow });
  }

  /** Catches up with a switch of screens, and tells if there was one. */
  followScreen(): boolean {
    const switched = this.#native.alternate !== this.alternate;
    if (switched) {
      const shown = this.#hidden;
      this.#hidden = this.ledger;
      this.alternate = !this.alternate;
      this.ledger = shown && !this.#hiddenResized ? shown : this.#newLedger();
      if (shown && this.#hiddenResized && !this.alternate) {
        this.#landmark?.carry(shown, this.ledger);
        this.#landmark = null;
      }
      this.#hiddenResized = false;
      this.ledger.touch();
      this.evicted++;
    }
    if (!this.alternate) {
      this.#landmark?.release();
      this.#landmark = null;
    }
    return switched;
  }

  /** The alternate screen was discarded while hidden, so its next use has new rows. */
  dropAlternate(): void {
    if (!this.alternate) this.#hidden = null;
  }

  resize(columns: number, rows: number): void {
    const reflows = columns !== this.#native.columns && this.#native.mode(MODE.autoWrap);
    const reflowsShown = reflows && !this.alternate;
    const reach = reflowsShown ? { history: MAX_SCROLLBACK } : { columns };
    const landmark = new Landmark(this.#source, reach);
    landmark.reflowed = reflowsShown;
    const previous = this.ledger;
    this.#native.resize(columns, rows);
    this.resized(reflows);
    landmark.carry(previous, this.ledger);
  }

  /** The size changed, and the rows that show are new ones. */
  resized(reflowed: boolean): void {
    if (this.#landmark && reflowed) this.#landmark.reflowed = true;
    this.#hiddenResized = true;
    this.region = wholeScreen(this.#native);
    this.ledger = this.#newLedger();
    this.evicted++;
  }

  #newLedger(): Ledger {
    return new Ledger(this.#native.rows, this.#ids);
  }
}
