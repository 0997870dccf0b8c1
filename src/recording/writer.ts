// Sessions import this file, so it must stay cheap to load: no reader, no library.
import { createHash } from "node:crypto";
import { closeSync, writeFileSync } from "node:fs";
import { engineCommit } from "../emulator/index.js";
import { openAnew, writeFileAtomically } from "../files/atomic-write.js";
import { onFile } from "../files/errors.js";
import { defined } from "../files/unless.js";
import type { Snapshot } from "../model/index.js";
import { resolveTheme, type ThemeSource } from "../theme/index.js";
import { changeBetween } from "./frame-codec.js";
import {
  encodeRecord,
  type IndexEntry,
  MAX_PAYLOAD_BYTES,
  PREAMBLE,
  RECORD,
  TRAILER_BYTES,
} from "./records.js";
import { emptySummary, tally } from "./summary.js";
import type { Entry, RecordingEvent, RecordingHeader } from "./types.js";

/**
 * A `RecordingHeader` will do. `verify` rebuilds the terminal from it, so give what the emulator had.
 * `redacted` implies `framesOnly`, and a real environment must go through `allowedEnvironment`.
 */
export type HeaderOptions = Pick<RecordingHeader, "columns" | "rows" | "scrollback"> &
  Partial<Omit<RecordingHeader, "theme" | "command">> & {
    theme?: ThemeSource;
    command?: readonly string[];
  };

const ALLOWED_VARIABLES = ["COLORTERM", "LANG", "LC_ALL", "SHELL", "TERM", "TERM_PROGRAM"];
const MIN_KEYFRAME_SPACING = 64 * 1024;
const MAX_EVENT_BYTES = 1024 * 1024;

/** The variables that describe a terminal and hold no secret. */
export const allowedEnvironment = (environment: Readonly<NodeJS.ProcessEnv>) =>
  defined(Object.fromEntries(ALLOWED_VARIABLES.map((name) => [name, environment[name]])));

const json = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));

/**
 * Writes a dump, synchronously and with nothing held back, so a killed process leaves every whole
 * frame. Times are milliseconds since the start, and one that runs backwards is held still.
 */
export class RecordingWriter {
  readonly #sink: (bytes: Uint8Array) => void;
  readonly #framesOnly: boolean;
  readonly #redacted: boolean;
  readonly #hash = createHash("sha256");
  readonly #summary = emptySummary();
  readonly #index: IndexEntry[] = [];
  #descriptor: number | null = null;
  #closed = false;
  #offset = 0;
  #sequence = 0;
  #nextKeyframe = 0;
  #previous: Snapshot | null = null;
  #previousScreen: Snapshot | null = null;

  /** `target` is a path, which gets a new file at once, or a function that takes each piece. */
  constructor(target: string | ((bytes: Uint8Array) => void), options: HeaderOptions) {
    const { columns, rows, scrollback, capabilities, startedAt, title, redacted = false } = options;
    this.#framesOnly = redacted || !!options.framesOnly;
    this.#redacted = redacted;
    const header = json({
      columns,
      rows,
      scrollback,
      command: options.command ?? [],
      environment: options.environment ?? {},
      framesOnly: this.#framesOnly,
      redacted,
      engine: options.engine ?? engineCommit(),
      theme: resolveTheme(options.theme ?? "dark"),
      capabilities,
      startedAt,
      idleLimit: options.idleLimit,
      title,
    });
    this.#sink = typeof target === "string" ? this.#openFile(target) : target;
    this.#append(PREAMBLE);
    this.#record(RECORD.header, 0, header);
  }

  /** True after `close`, and after a write has failed. */
  get closed(): boolean {
    return this.#closed;
  }

  /** Takes what `Recording#entries` gives, so one recording can be copied into another. */
  write(entry: Entry): void {
    switch (entry.type) {
      case "frame":
        this.frame(entry.snapshot, entry.time);
        break;
      case "screen":
        this.#screen(entry.snapshot, entry.time);
        break;
      case "resize":
        this.#event(entry, json({ columns: entry.columns, rows: entry.rows }));
        break;
      case "theme":
        this.#event(entry, json(resolveTheme(entry.theme)));
        break;
      case "marker":
        this.#event(entry, json({ label: entry.label, data: entry.data }));
        break;
      case "exit":
        this.#event(entry, json({ code: entry.code, signal: entry.signal }));
        break;
      default:
        this.#bytes(entry.type, entry.time, entry.data);
    }
  }

  /** `verify` expects it to show exactly the output and resizes written so far. */
  frame(snapshot: Snapshot, at: number = snapshot.timestamp): void {
    const time = this.#ordered(at);
    const key = this.#offset >= this.#nextKeyframe;
    const place: IndexEntry = [time, this.#summary.frames, this.#offset, this.#sequence];
    const payload = json(changeBetween(key ? null : this.#previous, snapshot));
    this.#record(key ? RECORD.keyframe : RECORD.delta, time, payload);
    if (key) {
      this.#index.push(place);
      // Spaced by bytes, so keyframes are a bounded share of the file however long the scrollback.
      this.#nextKeyframe = this.#offset + Math.max(MIN_KEYFRAME_SPACING, 2 * payload.length);
    }
    this.#previous = snapshot;
    tally(this.#summary, "frame", time);
  }

  /** Seals the file. Closing twice, or after a failed write, is harmless. */
  close(): void {
    if (this.#closed) return;
    const sha256 = this.#hash.copy().digest("hex");
    const trailer = Buffer.alloc(TRAILER_BYTES);
    trailer.writeBigUInt64BE(BigInt(this.#offset));
    const seal = json({ ...this.#summary, sha256, index: this.#index });
    this.#record(RECORD.seal, this.#summary.end, Buffer.concat([seal, trailer]));
    this.#release();
  }

  /** A chain of changes apart from that of the frames, which can be read without it. */
  #screen(snapshot: Snapshot, at: number): void {
    const time = this.#ordered(at);
    this.#record(RECORD.screen, time, json(changeBetween(this.#previousScreen, snapshot)));
    this.#previousScreen = snapshot;
    tally(this.#summary, "screen", time);
  }

  #bytes(type: "output" | "input", time: number, data: Uint8Array): void {
    if (type === "output" ? this.#framesOnly : this.#redacted)
      throw new TypeError(`A frames-only recording cannot hold ${type} bytes`);
    for (let start = 0; start < data.length; start += MAX_EVENT_BYTES) {
      this.#event({ type, time }, data.subarray(start, start + MAX_EVENT_BYTES));
    }
  }

  #event(event: { type: RecordingEvent["type"]; time: number }, payload: Uint8Array) {
    const time = this.#ordered(event.time);
    this.#record(RECORD[event.type], time, payload);
    tally(this.#summary, event.type, time, payload.length);
  }

  #ordered(time: number): number {
    if (!Number.isFinite(time)) throw new RangeError(`A recorded time cannot be ${time}`);
    return Math.max(time, this.#summary.end);
  }

  #record(type: number, time: number, payload: Uint8Array): void {
    if (this.#closed) throw new Error("The recording is closed");
    if (payload.length > MAX_PAYLOAD_BYTES) {
      throw new RangeError(`A record of ${payload.length} bytes is past the limit of 256 MiB`);
    }
    this.#append(encodeRecord(type, this.#sequence++, time, payload));
  }

  #append(bytes: Buffer): void {
    try {
      this.#sink(bytes);
    } catch (error) {
      // Anything added after half a record would turn a readable cut into damage.
      this.#release();
      throw error;
    }
    this.#hash.update(bytes);
    this.#offset += bytes.length;
  }

  #openFile(path: string): (bytes: Uint8Array) => void {
    const descriptor = openAnew(path);
    this.#descriptor = descriptor;
    return (bytes) => onFile(path, "write", () => writeFileSync(descriptor, bytes));
  }

  #release(): void {
    this.#closed = true;
    if (this.#descriptor !== null) closeSync(this.#descriptor);
    this.#descriptor = null;
  }
}

/** A whole dump, a piece at a time. */
export function* dumpPieces(
  header: HeaderOptions,
  entries: Iterable<Entry>,
): Generator<Uint8Array> {
  const pieces: Uint8Array[] = [];
  const writer = new RecordingWriter((bytes) => pieces.push(bytes), header);
  for (const entry of entries) {
    writer.write(entry);
    yield* pieces.splice(0);
  }
  writer.close();
  yield* pieces;
}

/** Writes a whole dump, which appears complete or not at all. */
export function writeRecording(
  path: string,
  header: HeaderOptions,
  entries: Iterable<Entry>,
): void {
  writeFileAtomically(path, dumpPieces(header, entries));
}

export function encodeRecording(header: HeaderOptions, entries: Iterable<Entry>): Buffer {
  return Buffer.concat([...dumpPieces(header, entries)]);
}
