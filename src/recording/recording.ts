import { fileURLToPath } from "node:url";
import { type ByteSource, fileSource, memorySource } from "../files/byte-source.js";
import { describeGiven } from "../model/arguments.js";
import type { Snapshot } from "../model/index.js";
import { addMarkers } from "./add-markers.js";
import { shownFrame, shownIn } from "./shown.js";
import { namedBy } from "./time.js";
import type { Entry, Frame, Marker, RecordingHeader, Shown, Source } from "./types.js";

/** A time past this (1973) is a date, and not a span since the start. */
const EARLIEST_DATE = 1e11;

function checkTime(caller: string, milliseconds: number): void {
  if (typeof milliseconds === "number" && !Number.isNaN(milliseconds)) return;
  throw new TypeError(
    `${caller} takes a number of milliseconds, not ${describeGiven(milliseconds)}`,
  );
}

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
    if (source === undefined) throw new TypeError("Use await Recording.open(path), not new");
    this.path = path;
    this.source = source;
    this.header = source.header;
    this.warnings = source.warnings;
  }

  static async open(path: string | URL): Promise<Recording> {
    if (!(path instanceof URL ? path.protocol === "file:" : typeof path === "string" && path)) {
      const given = describeGiven(path instanceof URL ? path.href : path);
      throw new TypeError(`Recording.open takes a file's path or its file: URL, not ${given}`);
    }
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
    checkTime("at", milliseconds);
    return this.frameAt(milliseconds)?.snapshot ?? null;
  }

  /** Every screen that was shown, in order: the frames, and what the output drew between them. */
  *screens(): IterableIterator<Snapshot> {
    for (const { snapshot } of this.shown()) yield snapshot;
  }

  /** The screen that `--at` names by this timestamp, or `null` if that is before the first. */
  screenAt(milliseconds: number): Snapshot | null {
    checkTime("screenAt", milliseconds);
    const shown = this.shownAt(milliseconds);
    return (shown?.frame ?? shown)?.snapshot ?? null;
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

  /** @internal Screens before the last one that is earlier than `from` may be left out. */
  shown(from = 0): Iterable<Shown> {
    return shownIn(this.source, this.start, from);
  }

  /** @internal */
  shownAt(milliseconds: number): Shown | null {
    // A frame's own time needs no emulation, so it is found as fast in a long dump as in a short.
    const frame = this.header.format === "ghostspec" ? this.frameAt(milliseconds) : null;
    if (frame?.time === milliseconds) return shownFrame(frame);
    return namedBy(this.shown(Math.floor(milliseconds)), milliseconds);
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
