// The framing of a dump file. docs/dump-format.md is its specification.
import { crc32 } from "node:zlib";
import type { ByteSource } from "../files/byte-source.js";
import { damagedAt } from "./damage.js";

export const MAGIC = Buffer.from("\x89GSD\r\n\x1a\n", "latin1");
export const FORMAT_VERSION = 1;
export const PREAMBLE = Buffer.concat([MAGIC, Buffer.from([0, FORMAT_VERSION])]);
const HEAD_BYTES = 25;
export const MAX_PAYLOAD_BYTES = 256 * 1024 * 1024;
/** The seal ends with its own offset, so that a reader finds it from the end of the file. */
export const TRAILER_BYTES = 8;

export const RECORD = {
  header: 1,
  output: 2,
  input: 3,
  resize: 4,
  marker: 5,
  exit: 6,
  keyframe: 7,
  delta: 8,
  seal: 9,
  screen: 10,
  theme: 11,
} as const;

export interface Place {
  offset: number;
  sequence: number;
}

/** Where a keyframe is. */
export type IndexEntry = [time: number, frame: number, offset: number, sequence: number];

export interface RawRecord extends Place {
  type: number;
  time: number;
  payload: Buffer;
  /** The offset of the next record. */
  end: number;
}

export const FIRST_RECORD: Place = { offset: PREAMBLE.length, sequence: 0 };

export function encodeRecord(
  type: number,
  sequence: number,
  time: number,
  payload: Uint8Array,
): Buffer {
  const record = Buffer.allocUnsafe(HEAD_BYTES + payload.length);
  record.writeUInt8(type, 0);
  record.writeUInt32BE(sequence, 1);
  record.writeDoubleBE(time, 5);
  record.writeUInt32BE(payload.length, 13);
  record.writeUInt32BE(crc32(payload), 17);
  record.writeUInt32BE(crc32(record.subarray(0, 21)), 21);
  record.set(payload, HEAD_BYTES);
  return record;
}

/** The record at an offset, or `null` if the file ends before it does. */
export function readRecord(source: ByteSource, offset: number): RawRecord | null {
  if (offset + HEAD_BYTES > source.size) return null;
  const head = source.read(offset, HEAD_BYTES);
  if (crc32(head.subarray(0, 21)) !== head.readUInt32BE(21)) {
    throw damagedAt(source.name, offset, "the head of the record fails its checksum");
  }
  const length = head.readUInt32BE(13);
  if (length > MAX_PAYLOAD_BYTES) {
    throw damagedAt(
      source.name,
      offset,
      `a record of ${length} bytes is past the limit of 256 MiB`,
    );
  }
  const end = offset + HEAD_BYTES + length;
  if (end > source.size) return null;
  const payload = source.read(offset + HEAD_BYTES, length);
  if (crc32(payload) !== head.readUInt32BE(17)) {
    throw damagedAt(source.name, offset, "the content of the record fails its checksum");
  }
  const [type, sequence, time] = [head.readUInt8(0), head.readUInt32BE(1), head.readDoubleBE(5)];
  return { type, sequence, time, payload, offset, end };
}

/** Every whole record from a place on, checked for order. */
export function* readRecords(source: ByteSource, from: Place): Generator<RawRecord> {
  let { offset, sequence } = from;
  let time = 0;
  for (let record = readRecord(source, offset); record; record = readRecord(source, offset)) {
    if (record.sequence !== sequence) {
      const cause = `record ${record.sequence} stands where record ${sequence} should`;
      throw damagedAt(source.name, offset, cause);
    }
    if (!Number.isFinite(record.time) || record.time < time) {
      throw damagedAt(source.name, offset, `the time ${record.time} cannot follow ${time}`);
    }
    yield record;
    if (record.type === RECORD.seal && record.end < source.size) {
      throw damagedAt(source.name, record.end, "there is data after the seal");
    }
    [offset, time] = [record.end, record.time];
    sequence++;
  }
}
