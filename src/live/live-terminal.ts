import type { Emulator } from "../emulator/index.js";
import type { ExitStatus } from "../pty/index.js";
import { after, now } from "./clock.js";
import { applyEvent, type TerminalEvent } from "./events.js";
import { Painting } from "./painting.js";

type Listeners = {
  [Type in TerminalEvent["type"]]?: (event: TerminalEvent & { type: Type }) => void;
};

/** Hears events in order, once the emulator has taken them. Their bytes may be kept. */
export interface Sink extends Listeners {
  /** Gets each event that has no listener named after its type. */
  event?(event: TerminalEvent): void;
  /** The offsets in a chunk of output, not yet written, at which this sink must see the screen. */
  stopsIn?(bytes: Buffer): number[];
  /** An input or a resize is about to reach the program, and the screen is as it met it. */
  beforeInput?(): void;
  /** The screen or the program's fate may have changed, and the code that did it has finished. */
  change?(): void;
}

/** The one way into an emulator that a running program writes to, and from it to any sinks. */
export class LiveTerminal {
  readonly emulator: Emulator;
  /** Puts on the screen what the program has already written, and says whether it is asleep. */
  readonly flushAndSeeIfIdle: () => boolean;
  /** Counts the writes so far. */
  writes = 0;
  /** Whether output is going into the emulator now, so that a reply is the answer to a query. */
  writing = false;
  /** Set once the program has exited and all its output is on the screen. */
  exit: ExitStatus | null = null;
  readonly sinks = new Set<Sink>();
  readonly #painting: Painting;
  #notifying = false;

  constructor(emulator: Emulator, flushAndSeeIfIdle: () => boolean) {
    this.emulator = emulator;
    this.flushAndSeeIfIdle = flushAndSeeIfIdle;
    this.#painting = new Painting(emulator);
  }

  /** Returns the way to leave. */
  subscribe(sink: Sink): () => void {
    this.sinks.add(sink);
    return () => void this.sinks.delete(sink);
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
    const stops = [bytes.length];
    for (const sink of this.sinks) if (sink.stopsIn) stops.push(...sink.stopsIn(bytes));
    let start = 0;
    this.writing = true;
    for (const stop of stops.sort((a, b) => a - b)) {
      this.#painting.write(bytes.subarray(start, stop), now, (piece, more) => {
        this.#tell({ type: "output", data: piece });
        if (more) this.#changed();
      });
      start = stop;
    }
    this.writing = false;
    this.notify();
  }

  /** Announces an input that is about to be sent. Without `data`, what it holds stays unknown. */
  input(data?: Uint8Array): void {
    for (const sink of this.sinks) sink.beforeInput?.();
    if (data) this.#tell({ type: "input", data });
  }

  /** Changes the size or the colours. Call it before the program is told. */
  apply(event: TerminalEvent & { type: "resize" | "theme" }): void {
    this.input();
    applyEvent(this.emulator, event);
    this.#tell(event);
    this.notify();
  }

  exited(status: ExitStatus): void {
    this.exit = status;
    this.#tell({ type: "exit", ...status });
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

  #tell(event: TerminalEvent): void {
    for (const sink of this.sinks) (sink[event.type] ?? sink.event)?.call(sink, event as never);
  }

  #changed(): void {
    for (const sink of this.sinks) sink.change?.();
  }
}
