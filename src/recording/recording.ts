import { fileURLToPath } from "node:url";
import { type ByteSource, fileSource, memorySource } from "../files/byte-source.js";
import type { Snapshot } from "../model/index.js";
import { addMarkers } from "./add-markers.js";
import type { Entry, Frame, Marker, RecordingHeader, Source } from "./types.js";

/** A time past this (1973) is a date, and not a span since the start. */
const EARLIEST_DATE = 1e11;

/**
 * A ghostspec dump, a haruna dump or an asciicast. It is read as it is used and holds nothing open,
 * so damage in the middle is thrown by the call that reaches it.
 */
export class Recording {
  readonly path: string;
  readonly header: RecordingHeader;
  /** What is wrong with a file that can still be read, such as having been cut short. */
  readonly warnings: readonly string[];
  /** @internal */
  readonly source: Source;

  private constructor(path: string, source: Source) {
    this.path = path;
    this.source = source;
    this.header = source.header;
    this.warnings = source.warnings;
  }

  static async open(path: string | URL): Promise<Recording> {
    return Recording.#over(fileSource(typeof path === "string" ? path : fileURLToPath(path)));
  }

  /** @internal `name` stands for the path in messages. */
  static fromBytes(bytes: Uint8Array, name: string): Promise<Recording> {
    return Recording.#over(memorySource(name, bytes));
  }

  static async #over(bytes: ByteSource): Promise<Recording> {
    const { openSource } = await import("./open-source.js");
    return new Recording(bytes.name, await openSource(bytes));
  }

  /** @internal The time that relative times count from: 0, unless the timestamps are dates. */
  get start(): number {
    const first = this.source.summary.firstFrame ?? 0;
    return first > EARLIEST_DATE ? first : 0;
  }

  /** Every frame, in order. `Screen.from(snapshot)` gives the screen of one. */
  *snapshots(): IterableIterator<Snapshot> {
    for (const frame of this.source.framesFrom(0)) yield frame.snapshot;
  }

  /** The last snapshot whose timestamp is at or before this, or `null` if there is none. */
  at(milliseconds: number): Snapshot | null {
    if (typeof milliseconds !== "number" || Number.isNaN(milliseconds)) {
      throw new TypeError(`at takes a number of milliseconds, not ${String(milliseconds)}`);
    }
    return this.frameAt(milliseconds)?.snapshot ?? null;
  }

  /** @internal */
  frameAt(milliseconds: number): Frame | null {
    let found: Frame | null = null;
    for (const frame of this.source.framesFrom(milliseconds)) {
      if (frame.time > milliseconds) break;
      found = frame;
    }
    return found;
  }

  markers(): Marker[] {
    const markers: Marker[] = [];
    for (const event of this.source.events()) {
      if (event.type !== "marker") continue;
      const { type, ...marker } = event;
      markers.push(marker);
    }
    return markers;
  }

  /** @internal The same recording with more markers, which must be in order of time. */
  withMarkers(markers: readonly Marker[]): Recording {
    return markers.length === 0 ? this : new Recording(this.path, addMarkers(this.source, markers));
  }

  /** @internal Frames and events, in the order they happened. */
  entries(): Iterable<Entry> {
    return this.source.entries();
  }
}
