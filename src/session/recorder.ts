import { Capabilities, DEFAULT_SCROLLBACK, type Sampler } from "../emulator/index.js";
import { now } from "../live/clock.js";
import type { TerminalEvent } from "../live/index.js";
import { quote } from "../model/index.js";
import { allowedEnvironment, RecordingWriter } from "../recording/writer.js";
import { terminalVariables } from "./environment.js";
import type { SessionObserver } from "./observer.js";
import type { SessionOptions } from "./options.js";
import type { SessionState } from "./state.js";

/** Writes a session to a dump as it happens. A failed write is thrown when the session closes. */
export class Recorder implements SessionObserver {
  readonly #writer: RecordingWriter;
  readonly #sampler: Sampler;
  readonly #keepsInput: boolean;
  readonly #began = now();
  #lastFrame: number | null = null;
  #failure: unknown;

  constructor(path: string, state: SessionState, options: SessionOptions) {
    const { emulator } = state;
    if (/\.(cast|gif|png|svg|html|txt|mp4|webm)$/i.test(path)) {
      state.warn(
        `record writes a dump, whatever the file is called. For ${quote(path)}, record to a .dump and run \`ghostspec export\` on it.`,
      );
    }
    const { capabilities = Capabilities.GHOSTTY, environment = {} } = options;
    this.#sampler = emulator.createSampler();
    this.#keepsInput = !!options.recordInput;
    this.#writer = new RecordingWriter(path, {
      columns: emulator.columns,
      rows: emulator.rows,
      scrollback: options.scrollback ?? DEFAULT_SCROLLBACK,
      theme: options.theme,
      capabilities,
      command: options.command,
      environment: allowedEnvironment(terminalVariables(capabilities, environment)),
      startedAt: Date.now(),
    });
  }

  event(event: TerminalEvent | { type: "marker"; label: string }): void {
    if (event.type === "input" && !this.#keepsInput) return;
    this.#attempt(() => this.#writer.write({ ...event, time: this.#time }));
  }

  snapshot(): void {
    // Each frame has a millisecond to itself, so that a time can name it.
    const time = Math.max(this.#time, (this.#lastFrame ?? -1) + 1);
    this.#lastFrame = time;
    this.#attempt(() => this.#writer.frame(this.#sampler.take(time)));
  }

  close(): void {
    if (this.#lastFrame === null) this.snapshot();
    this.#writer.close();
    if (this.#failure) throw this.#failure;
  }

  get #time(): number {
    return Math.floor(now() - this.#began);
  }

  #attempt(write: () => void): void {
    try {
      if (!this.#writer.closed) write();
    } catch (error) {
      this.#failure ??= error;
    }
  }
}
