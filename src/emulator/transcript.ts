import { Emulator, type EmulatorOptions } from "./emulator.js";
import { CONCEALED, Transcriber } from "./transcriber.js";

/** The most bytes of output that a transcript takes, and the most characters that it holds. */
export const TRANSCRIPT_LIMIT = 64 * 1024 * 1024;

const FIRST_BLOCK_BYTES = 2048;
const MAX_BLOCK_BYTES = 1024 * 1024;
const CONCEALED_CHARACTER = new RegExp(`${CONCEALED}.`, "gu");
const NO_BLOCK = Buffer.alloc(0);

export interface TranscriptOptions
  extends Pick<EmulatorOptions, "columns" | "rows" | "capabilities"> {
  /** Keeps the spaces that were printed at the ends of lines, and the newlines at the end. */
  verbatim?: boolean;
}

export interface TranscriptReading {
  readonly text: string;
  /** The same, with NUL in place of what is concealed. */
  readonly visible: string;
  /** False past the limit, where the text is only that of the output before it. */
  readonly complete: boolean;
}

/**
 * The text that some output leaves on the primary screen, scrolled or not. The output is only
 * copied until the text is asked for. It is then played in an emulator of the transcript's own, so
 * that the terminal in use pays nothing for it.
 */
export class Transcript {
  readonly #options: TranscriptOptions;
  /** The output and resizes not yet played, but for the block that is being filled. */
  #backlog: (Buffer | { columns: number; rows: number })[] = [];
  #block = NO_BLOCK;
  #filled = 0;
  #room = TRANSCRIPT_LIMIT;
  #player: { emulator: Emulator; transcriber: Transcriber } | undefined;
  #reading: TranscriptReading | undefined;
  #ended = false;

  constructor(options: TranscriptOptions) {
    this.#options = options;
  }

  write(bytes: Uint8Array): void {
    if (this.#room < 0 || this.#ended) return;
    this.#reading = undefined;
    const kept = bytes.length > this.#room ? bytes.subarray(0, this.#room) : bytes;
    this.#room -= bytes.length;
    if (this.#filled + kept.length > this.#block.length) {
      const size = Math.min(MAX_BLOCK_BYTES, 4 * this.#filled || FIRST_BLOCK_BYTES);
      this.#endBlock();
      this.#block = Buffer.allocUnsafe(Math.max(size, kept.length));
    }
    this.#block.set(kept, this.#filled);
    this.#filled += kept.length;
  }

  resize(columns: number, rows: number): void {
    if (this.#room < 0 || this.#ended) return;
    this.#reading = undefined;
    this.#endBlock();
    this.#backlog.push({ columns, rows });
  }

  /** The same object until there is more output. */
  read(): TranscriptReading {
    if (this.#reading) return this.#reading;
    this.#player ??= this.#openPlayer();
    const { emulator, transcriber } = this.#player;
    this.#endBlock();
    for (const entry of this.#backlog.splice(0)) {
      if (transcriber.overflowed) break;
      if (Buffer.isBuffer(entry)) emulator.write(entry);
      else emulator.resize(entry.columns, entry.rows);
    }
    if (transcriber.overflowed) this.#room = -1;
    const all = transcriber.text();
    const marked = this.#options.verbatim ? all : withoutLastNewlines(all);
    this.#reading = {
      text: marked.replaceAll(CONCEALED, ""),
      visible: marked.replace(CONCEALED_CHARACTER, ({ length }) => "\0".repeat(length - 1)),
      complete: this.#room >= 0,
    };
    if (this.#ended) emulator.close();
    return this.#reading;
  }

  /** Whether the output turned the alternate screen on, whose text it leaves out. */
  get usedAlternate(): boolean {
    this.read();
    return this.#player?.transcriber.usedAlternate ?? false;
  }

  /** Takes no more output. It can still be read. */
  end(): void {
    this.#ended = true;
    if (this.#reading) this.#player?.emulator.close();
  }

  #endBlock(): void {
    if (this.#filled === 0) return;
    this.#backlog.push(this.#block.subarray(0, this.#filled));
    this.#block = this.#block.subarray(this.#filled);
    this.#filled = 0;
  }

  #openPlayer(): { emulator: Emulator; transcriber: Transcriber } {
    const { verbatim, ...options } = this.#options;
    // With any scrollback at all, a taller screen gets rows back from it, as in a real terminal.
    const emulator = new Emulator({ ...options, scrollback: 1 });
    const transcriber = emulator.tap(
      ({ native }) =>
        new Transcriber(native, {
          trims: !verbatim,
          limit: TRANSCRIPT_LIMIT,
        }),
    );
    return { emulator, transcriber };
  }
}

function withoutLastNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return text.slice(0, end);
}
