import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { ByteSource } from "../files/byte-source.js";
import { FileError } from "../files/errors.js";
import { cutShort, damagedAt } from "./damage.js";
import { FrameBuilder } from "./frame-codec.js";
import { decodeEvent, decodeFrame, decodeHeader, decodeSeal, type Seal } from "./payloads.js";
import {
  FIRST_RECORD,
  FORMAT_VERSION,
  type IndexEntry,
  MAGIC,
  type Place,
  PREAMBLE,
  type RawRecord,
  RECORD,
  readRecord,
  readRecords,
  TRAILER_BYTES,
} from "./records.js";
import { emptySummary, tally } from "./summary.js";
import type { Entry, Frame, RecordingEvent, RecordingHeader, Source, Summary } from "./types.js";

const BLOCK_BYTES = 1024 * 1024;

const isFrame = ({ type }: RawRecord): boolean => type === RECORD.keyframe || type === RECORD.delta;

/** What reading every record finds, up to the first that is cut or damaged. */
interface Scan {
  summary: Summary;
  index: IndexEntry[];
  end: number;
  damage: FileError | null;
}

/** Reads ghostspec's own format. */
export class DumpSource implements Source {
  readonly header: RecordingHeader;
  readonly warnings: string[] = [];
  readonly summary: Summary;
  readonly #bytes: ByteSource;
  readonly #index: IndexEntry[];
  readonly #seal: (Seal & { offset: number }) | null;

  constructor(bytes: ByteSource) {
    this.#bytes = bytes;
    this.header = this.#readHeader();
    this.#seal = this.#readSeal();
    if (this.#seal) {
      const { index, sha256, offset, ...summary } = this.#seal;
      [this.summary, this.#index] = [summary, index];
      return;
    }
    const { summary, index, end, damage } = this.#scan();
    [this.summary, this.#index] = [summary, index];
    if (damage && !this.#zeroedFrom(end)) {
      this.warnings.push(damage.message);
      return;
    }
    this.#bytes = { ...bytes, size: end };
    const cause = `cut short at byte ${end}, or still being written`;
    this.warnings.push(cutShort(bytes.name, cause, summary.frames));
  }

  *entries(): Generator<Entry> {
    let builder: FrameBuilder | null = null;
    const screens = new FrameBuilder();
    let index = 0;
    for (const record of this.#records(FIRST_RECORD)) {
      if (isFrame(record)) {
        builder = this.#apply(builder, record);
        yield frameOf(builder, index++, record.time);
      } else if (record.type === RECORD.screen) {
        const { time } = record;
        yield { type: "screen", time, snapshot: this.#apply(screens, record).snapshot(time) };
      } else {
        const event = decodeEvent(this.#bytes.name, record);
        if (event) yield event;
      }
    }
  }

  *events(): Generator<RecordingEvent> {
    for (const record of this.#records(FIRST_RECORD)) {
      const event = decodeEvent(this.#bytes.name, record);
      if (event) yield event;
    }
  }

  *framesFrom(time: number): Generator<Frame> {
    const key = this.#index.findLast(([keyTime]) => keyTime < time);
    let index = key?.[1] ?? 0;
    let builder: FrameBuilder | null = null;
    /** The time of the frame in the builder, while it has not been given out. */
    let held: number | null = null;
    for (const record of this.#records(key ? { offset: key[2], sequence: key[3] } : FIRST_RECORD)) {
      if (!isFrame(record)) continue;
      const wanted = record.time >= time;
      if (wanted && builder && held !== null) yield frameOf(builder, index - 1, held);
      builder = this.#apply(builder, record);
      held = wanted ? null : record.time;
      if (wanted) yield frameOf(builder, index, record.time);
      index++;
    }
    if (builder && held !== null) yield frameOf(builder, index - 1, held);
  }

  /** Reads the whole file, and throws unless the seal, if there is one, describes it. */
  checkSeal(): void {
    const { summary, index, damage } = this.#scan();
    if (damage) throw damage;
    if (!this.#seal) return;
    const { offset, sha256 } = this.#seal;
    const hash = createHash("sha256");
    for (let start = 0; start < offset; start += BLOCK_BYTES) {
      hash.update(this.#bytes.read(start, Math.min(BLOCK_BYTES, offset - start)));
    }
    if (hash.digest("hex") !== sha256) {
      throw damagedAt(this.#bytes.name, offset, "the seal's hash is not that of the file");
    }
    if (!isDeepStrictEqual([summary, index], [this.summary, this.#index])) {
      throw damagedAt(this.#bytes.name, offset, "the seal's counts or index are not the file's");
    }
  }

  *#records(from: Place): Generator<RawRecord> {
    let end = from.offset;
    for (const record of readRecords(this.#bytes, from)) {
      yield record;
      end = record.end;
    }
    if (this.#seal && end !== this.#bytes.size) {
      throw damagedAt(this.#bytes.name, end, "the record runs past the end of the file");
    }
  }

  #apply(previous: FrameBuilder | null, record: RawRecord): FrameBuilder {
    const { name } = this.#bytes;
    const builder = record.type === RECORD.keyframe ? new FrameBuilder() : previous;
    if (!builder) throw damagedAt(name, record.offset, "a delta has no keyframe before it");
    const fault = builder.apply(decodeFrame(name, record));
    if (fault) throw damagedAt(name, record.offset, fault);
    return builder;
  }

  #readHeader(): RecordingHeader {
    const { name, size } = this.#bytes;
    const version =
      size < PREAMBLE.length ? null : this.#bytes.read(MAGIC.length, 2).readUInt16BE();
    if (version !== null && version !== FORMAT_VERSION) {
      const cause = `the format version at byte ${MAGIC.length} is ${version}`;
      throw new FileError(name, `${cause}, and this ghostspec reads version ${FORMAT_VERSION}`);
    }
    const [record] = readRecords(this.#bytes, FIRST_RECORD);
    if (!record) throw new FileError(name, `cut short at byte ${size}, inside its header`);
    if (record.type !== RECORD.header) throw damagedAt(name, record.offset, "there is no header");
    return decodeHeader(name, record);
  }

  #readSeal(): (Seal & { offset: number }) | null {
    const { name, size } = this.#bytes;
    const offset = Number(this.#bytes.read(size - TRAILER_BYTES, TRAILER_BYTES).readBigUInt64BE());
    try {
      const record = offset < size ? readRecord(this.#bytes, offset) : null;
      if (record?.type !== RECORD.seal || record.end !== size) return null;
      return { ...decodeSeal(name, record), offset };
    } catch (error) {
      // The last bytes of a cut file point anywhere. A scan finds what is really wrong.
      if (error instanceof FileError) return null;
      throw error;
    }
  }

  #scan(): Scan {
    const scan: Scan = { summary: emptySummary(), index: [], end: 0, damage: null };
    try {
      for (const record of this.#records(FIRST_RECORD)) {
        const { type, time, offset, sequence, payload } = record;
        if (type === RECORD.keyframe)
          scan.index.push([time, scan.summary.frames, offset, sequence]);
        if (type === RECORD.seal) decodeSeal(this.#bytes.name, record);
        const kind = isFrame(record) ? "frame" : decodeEvent(this.#bytes.name, record)?.type;
        if (type === RECORD.screen) tally(scan.summary, "screen", time);
        if (kind) tally(scan.summary, kind, time, payload.length);
        scan.end = record.end;
      }
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      scan.damage = error;
    }
    return scan;
  }

  /** After a crash, a file system may give zeros for what it had not yet written. */
  #zeroedFrom(offset: number): boolean {
    for (let start = offset; start < this.#bytes.size; start += BLOCK_BYTES) {
      if (this.#bytes.read(start, BLOCK_BYTES).some((byte) => byte !== 0)) return false;
    }
    return true;
  }
}

function frameOf(builder: FrameBuilder, index: number, time: number): Frame {
  return { type: "frame", time, index, snapshot: builder.snapshot(time) };
}
