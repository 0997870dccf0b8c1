import { DEFAULT_SCROLLBACK } from "../../emulator/index.js";
import { now } from "../../live/clock.js";
import type { Entry } from "../../recording/types.js";
import { encodeRecording } from "../../recording/writer.js";
import type { Session } from "../../session/index.js";

const MAX_MEBIBYTES = 64;
/** Roughly what an entry takes besides its bytes. */
const ENTRY_BYTES = 200;

/** A session's output, kept in memory, since no file may hold it before it is redacted. */
export class Tape {
  readonly #session: Session;
  readonly #size: { columns: number; rows: number };
  readonly #startedAt = Date.now();
  readonly #began = now();
  #entries: Entry[] | null = [];
  #bytes = 0;

  constructor(session: Session) {
    const { columns, rows } = session.emulator;
    this.#session = session;
    this.#size = { columns, rows };
    session.live.subscribe({
      event: (event) => {
        if (event.type === "input") return;
        if (event.type === "output") this.#bytes += event.data.length + ENTRY_BYTES;
        if (this.#bytes > MAX_MEBIBYTES * 2 ** 20) this.#entries = null;
        this.#entries?.push({ ...event, time: Math.floor(now() - this.#began) });
      },
    });
  }

  /** A dump of all so far, with the present screen as its frame. */
  dump(command: readonly string[]): Uint8Array {
    if (!this.#entries) {
      throw new Error(
        `the program printed more than the ${MAX_MEBIBYTES} MiB that a recording keeps`,
      );
    }
    const time = (this.#entries.at(-1)?.time ?? 0) + 1;
    const snapshot = this.#session.emulator.createSampler().take(time);
    return encodeRecording(
      {
        ...this.#size,
        scrollback: DEFAULT_SCROLLBACK,
        command: [...command],
        startedAt: this.#startedAt,
      },
      [...this.#entries, { type: "frame", time, index: 0, snapshot }],
    );
  }
}
