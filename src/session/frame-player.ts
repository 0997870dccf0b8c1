// Plays a session's history one frame at a time. How output was split into reads is chance, so
// frames are found in the bytes: outside a synchronized update, a terminal may show the screen as it
// is before each thing that erases, paints over or scrolls away some text.
import { Emulator } from "../emulator/index.js";
import { applyEvent } from "../live/events.js";
import { Painting } from "../live/painting.js";
import type { HistoryEntry, OutputHistory } from "./output-history.js";

const UPDATE_END = "\x1b[?2026l";
/** An update's end, a run of controls other than colours, or a line feed. */
const CONTROLS =
  /\x1b\[\?2026l|(?:\x1b\[(?!\?2026l)[0-?]*[ -/]*[@-ln-~]|\x1b[^[]|\r(?!\n)|\x08)+|[\n\v\f]/g;
const MARGINS = /\x1b\[[\d;]+r/;
const LONGEST_MARGINS = "\x1b[999;999r".length;

export interface Frame {
  /** Valid until the next frame is asked for. */
  emulator: Emulator;
  /** The last input before it. */
  input: string | undefined;
}

export class FramePlayer {
  readonly #history: OutputHistory;
  readonly #emulator: Emulator;
  readonly #painting: Painting;
  #played = 0;
  /** A program with margins may scroll text away within a few lines. */
  #hasMargins = false;
  #tail = "";

  constructor(history: OutputHistory) {
    this.#history = history;
    this.#emulator = new Emulator(history.options);
    this.#painting = new Painting(this.#emulator);
  }

  /** The frames of the output that has come since the last call, which must have been run to its end. */
  *frames(): Generator<Frame> {
    const { entries } = this.#history;
    const emulator = this.#emulator;
    while (this.#played < entries.length) {
      const { event, time, input } = entries[this.#played] as HistoryEntry;
      const before = entries[this.#played++ - 1];
      // An update that is left open for long is shown anyway.
      if ((this.#painting.heldUntil ?? Infinity) <= time) yield { emulator, input: before?.input };
      if (event.type !== "output") applyEvent(emulator, event);
      for (const piece of event.type === "output" ? this.#pieces(event.data) : [Buffer.of()]) {
        this.#painting.write(
          piece,
          () => time,
          () => {},
        );
        if ((this.#painting.heldUntil ?? time) <= time) yield { emulator, input };
      }
    }
  }

  close(): void {
    this.#emulator.close();
  }

  *#pieces(data: Uint8Array): Generator<Buffer> {
    const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
    const text = bytes.toString("latin1");
    this.#hasMargins ||= MARGINS.test(this.#tail + text);
    this.#tail = (this.#tail + text).slice(-LONGEST_MARGINS);
    const { columns, rows } = this.#emulator;
    // Half a screen at a time, so that text of that height is whole in some frame.
    const mostCells = columns * Math.max(1, this.#hasMargins ? 1 : rows >> 1);
    let [start, lines] = [0, 0];
    const cutAt = function* (end: number): Generator<Buffer> {
      for (; start < end; start = Math.min(end, start + mostCells))
        yield bytes.subarray(start, Math.min(end, start + mostCells));
      lines = 0;
    };
    for (const { 0: control, index } of text.matchAll(CONTROLS)) {
      if (control === UPDATE_END) yield* cutAt(index + control.length);
      else if (!"\n\v\f".includes(control)) yield* cutAt(index);
      else if (++lines * columns + index - start >= mostCells) yield* cutAt(index);
    }
    yield* cutAt(bytes.length);
  }
}
