import { type Emulator, MODE, type Sampler } from "../emulator/index.js";
import { applyEvent } from "../live/events.js";
import { Painting } from "../live/painting.js";
import type { Snapshot } from "../model/index.js";
import { emulatorFor } from "./emulation.js";
import type { RecordingEvent, RecordingHeader } from "./types.js";

/**
 * Runs events through a terminal, and keeps track of the next screen that a viewer would see.
 * Before each event, call `take` or `skip` for as long as `due` is earlier than the event.
 */
export class ScreenTaker {
  readonly #emulator: Emulator;
  readonly #sampler: Sampler;
  readonly #painting: Painting;
  readonly #sampling: boolean;
  /** A whole screen not yet taken. It is `kept` when an update opens over it. */
  #whole: { time: number; kept?: Snapshot | null } | null = null;
  /** There is output in an open update that no screen has shown. */
  #unseen = false;
  #resized = false;
  #origin = 0;

  /** Without `sampling` it only gives times, at a fraction of the cost. */
  constructor(header: RecordingHeader, sampling = true) {
    this.#emulator = emulatorFor(header);
    this.#sampler = this.#emulator.createSampler();
    this.#painting = new Painting(this.#emulator);
    this.#sampling = sampling;
  }

  /** When the next screen shows if no event comes first. Infinity if nothing has changed. */
  get due(): number {
    return this.#whole?.time ?? (this.#unseen ? (this.#painting.heldUntil ?? 0) : Infinity);
  }

  apply(event: RecordingEvent): void {
    const { time } = event;
    if (event.type === "output") {
      const bytes = Buffer.from(event.data.buffer, event.data.byteOffset, event.data.length);
      // Sampling is the cost of a flood, so it is spared where no update can open.
      if (bytes.includes(String(MODE.synchronizedOutput))) this.#keepWhole();
      const now = (): number => time;
      this.#painting.write(bytes, now, (_, more) => {
        this.#changed(time);
        if (more) this.#keepWhole();
      });
      if (bytes.length === 0) this.#changed(time);
    } else if (event.type === "exit") {
      if (this.#unseen) [this.#whole, this.#unseen] = [{ time }, false];
    } else if (applyEvent(this.#emulator, event)) this.#changed(time);
  }

  /** The screen that is due. */
  take(time: number): Snapshot {
    const snapshot = this.#whole?.kept ?? this.#sample();
    this.skip();
    return this.#inSeries(snapshot, time);
  }

  skip(): void {
    if (!this.#whole) this.#unseen = false;
    this.#whole = null;
  }

  /** The terminal as it is, whole or not. It stands in for the screen that was due. */
  takeNow(time: number): Snapshot {
    [this.#whole, this.#unseen] = [null, false];
    return this.#inSeries(this.#sample(), time);
  }

  close(): void {
    this.#emulator.close();
  }

  #changed(time: number): void {
    this.#unseen = time < (this.#painting.heldUntil ?? time);
    if (!this.#unseen) this.#whole = { time };
    // An update whose start came in two parts has painted over the screen before it.
    else if (this.#whole?.kept === undefined) this.#whole = null;
  }

  #keepWhole(): void {
    if (this.#whole) this.#whole.kept ??= this.#sampling ? this.#sample() : null;
  }

  #sample(): Snapshot {
    const snapshot = this.#sampler.take(0);
    this.#resized ||= snapshot.linesOffset === null;
    return snapshot;
  }

  /** The sample that told of a resize may have been passed over, and the series must not miss it. */
  #inSeries(snapshot: Snapshot, timestamp: number): Snapshot {
    const offset = snapshot.linesOffset ?? 0;
    if (this.#resized) this.#origin = offset;
    const linesOffset = this.#resized ? null : offset - this.#origin;
    this.#resized = false;
    return { ...snapshot, linesOffset, timestamp };
  }
}
