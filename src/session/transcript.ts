import {
  type Capabilities,
  TRANSCRIPT_LIMIT,
  Transcript,
  type TranscriptReading,
} from "../emulator/index.js";
import type { LiveTerminal } from "../live/index.js";

export const TRANSCRIPT_LIMIT_TEXT = `the ${TRANSCRIPT_LIMIT / 2 ** 20} MiB that a transcript holds`;

export interface TranscriptText {
  readonly text: string;
  /** The same, with NUL in place of what is concealed. */
  readonly visible: string;
  /** A sentence that says why text is missing, or `null` when none is. */
  readonly overflow: string | null;
  /** Whether the program has turned on the alternate screen, which the text leaves out. */
  readonly usedAlternate: boolean;
}

/** All that a session's program has left on the primary screen. */
export class SessionTranscript {
  readonly #live: LiveTerminal;
  readonly #transcript: Transcript;
  #last: { reading: TranscriptReading; text: TranscriptText } | undefined;

  constructor(live: LiveTerminal, capabilities: Capabilities | undefined) {
    const { columns, rows } = live.emulator;
    const transcript = new Transcript({ columns, rows, capabilities });
    this.#live = live;
    this.#transcript = transcript;
    live.subscribe({
      output: ({ data }) => transcript.write(data),
      resize: ({ columns, rows }) => transcript.resize(columns, rows),
    });
  }

  /** Throws past the limit, since a check for what is absent would pass on a part. */
  get text(): string {
    const { text, overflow } = this.read();
    if (overflow) throw new RangeError(overflow);
    return text;
  }

  /** Past the limit, the text is the start of the output and then what the screen shows now. */
  read(): TranscriptText {
    const reading = this.#transcript.read();
    const { usedAlternate } = this.#transcript;
    if (reading.complete) {
      if (this.#last?.reading !== reading) {
        this.#last = {
          reading,
          text: { text: reading.text, visible: reading.visible, overflow: null, usedAlternate },
        };
      }
      return this.#last.text;
    }
    const { emulator } = this.#live;
    const shown = emulator.closed || emulator.native.alternate ? "" : emulator.screen.text;
    const rest = `\n…\n${shown.trimEnd()}`;
    return {
      text: reading.text + rest,
      visible: reading.visible + rest,
      usedAlternate,
      overflow: `The program printed more than ${TRANSCRIPT_LIMIT_TEXT}, so some of its text is unknown.`,
    };
  }

  end(): void {
    this.#transcript.end();
  }
}
