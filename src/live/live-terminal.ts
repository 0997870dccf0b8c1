import type { Emulator } from "../emulator/index.js";
import type { ThemeColors } from "../model/index.js";
import type { ExitStatus } from "../pty/index.js";
import { after, now } from "./clock.js";
import { Painting } from "./painting.js";

/** Sees what happens in a terminal, in order. Bytes are not reused, so they may be kept. */
export interface Sink {
  /** After the emulator has taken them. */
  output?(bytes: Uint8Array): void;
  /** An input or a resize is about to reach the program, and the screen is as it met it. */
  beforeInput?(): void;
  /** Keys, mouse, paste and focus, but not the terminal's replies and not a secret. */
  input?(bytes: Uint8Array): void;
  /** After the emulator has its new size, and before the program is told. */
  resize?(columns: number, rows: number): void;
  /** After the emulator has its new colours. */
  theme?(theme: ThemeColors): void;
  exit?(status: ExitStatus): void;
  /** The screen or the program's fate may have changed, and the code that did it has finished. */
  change?(): void;
}

/** The one way into an emulator that a running program writes to, and from it to any sinks. */
export class LiveTerminal {
  readonly emulator: Emulator;
  /** Puts on the screen what the program has already written, and says whether it is asleep. */
  readonly rests: () => boolean;
  /** Counts the writes so far. */
  writes = 0;
  /** Set once the program has exited and all its output is on the screen. */
  exit: ExitStatus | null = null;
  readonly #painting: Painting;
  readonly #sinks = new Set<Sink>();
  #notifying = false;

  constructor(emulator: Emulator, rests: () => boolean) {
    this.emulator = emulator;
    this.rests = rests;
    this.#painting = new Painting(emulator);
  }

  /** Returns the way to leave. */
  subscribe(sink: Sink): () => void {
    this.#sinks.add(sink);
    return () => void this.#sinks.delete(sink);
  }

  /** For how many more milliseconds the screen is a frame that is still being painted. */
  get paintingFor(): number {
    const heldUntil = this.exit ? null : this.#painting.heldUntil;
    return heldUntil === null ? 0 : Math.max(0, heldUntil - now());
  }

  /** Takes the program's output. The bytes must not change afterwards. */
  output(bytes: Buffer): void {
    if (this.emulator.closed || bytes.length === 0) return;
    this.writes++;
    this.#painting.write(bytes, now(), (piece, more) => {
      for (const sink of this.#sinks) sink.output?.(piece);
      if (more) this.#changed();
    });
    this.notify();
  }

  /** Announces an input that is about to be sent. Without `bytes`, what it holds stays unknown. */
  input(bytes?: Uint8Array): void {
    for (const sink of this.#sinks) sink.beforeInput?.();
    if (bytes) for (const sink of this.#sinks) sink.input?.(bytes);
  }

  resize(columns: number, rows: number): void {
    this.input();
    this.emulator.resize(columns, rows);
    for (const sink of this.#sinks) sink.resize?.(columns, rows);
    this.notify();
  }

  setTheme(theme: ThemeColors): void {
    this.input();
    this.emulator.setTheme(theme);
    for (const sink of this.#sinks) sink.theme?.(theme);
    this.notify();
  }

  exited(status: ExitStatus): void {
    this.exit = status;
    for (const sink of this.#sinks) sink.exit?.(status);
    this.notify();
  }

  /** Sinks hear of it once the code now running has finished, and so has its whole paint. */
  notify(): void {
    if (this.#notifying) return;
    this.#notifying = true;
    void Promise.resolve().then(() => {
      this.#notifying = false;
      this.#changed();
    });
  }

  /** Resolves on the next change, or after `timeout` milliseconds. */
  nextChange(timeout: number): Promise<void> {
    return new Promise((resolve) => {
      const change = (): void => {
        cancel();
        leave();
        resolve();
      };
      const cancel = after(timeout, change);
      const leave = this.subscribe({ change });
    });
  }

  #changed(): void {
    for (const sink of this.#sinks) sink.change?.();
  }
}
