import * as v from "valibot";
import { jsonIn } from "../files/unless.js";
import { MAX_SCROLLBACK } from "../model/index.js";
import { damagedAt } from "./damage.js";
import type { FrameChange } from "./frame-codec.js";
import {
  FORMAT_VERSION,
  type IndexEntry,
  type RawRecord,
  RECORD,
  TRAILER_BYTES,
} from "./records.js";
import * as shapes from "./shapes.js";
import type { RecordingEvent, RecordingHeader, Summary } from "./types.js";

export interface Seal extends Summary {
  sha256: string;
  index: IndexEntry[];
}

const count = shapes.wholeNumber();
const attributes = v.pipe(v.array(shapes.wholeNumber(0, 65_535)), v.nonEmpty(), v.maxLength(64));

const HEADER = v.object({
  columns: shapes.columns,
  rows: shapes.rows,
  scrollback: shapes.wholeNumber(0, MAX_SCROLLBACK),
  command: v.array(v.string()),
  environment: v.record(v.string(), v.string()),
  framesOnly: v.boolean(),
  redacted: v.boolean(),
  engine: v.optional(v.string()),
  theme: v.optional(shapes.themeColors),
  capabilities: v.optional(
    v.object({
      term: v.string(),
      version: v.string(),
      primaryAttributes: attributes,
      secondaryAttributes: attributes,
      trueColor: v.boolean(),
      kittyKeyboard: v.boolean(),
      synchronizedOutput: v.boolean(),
      graphemeClustering: v.boolean(),
      colorSchemeReports: v.boolean(),
      inBandResize: v.boolean(),
    }),
  ),
  startedAt: v.optional(v.number()),
  idleLimit: v.optional(v.pipe(v.number(), v.gtValue(0), v.finite())),
  title: v.optional(v.string()),
});

const FRAME = v.object({
  length: shapes.lineIndex,
  shift: v.optional(shapes.lineIndex),
  cursor: v.optional(shapes.cursor),
  cols: v.optional(shapes.columns),
  rows: v.optional(shapes.rows),
  alternate: v.optional(v.boolean()),
  linesOffset: v.nullish(count),
  screenTop: v.nullish(shapes.lineIndex),
  colors: v.nullish(shapes.themeColors),
  title: v.nullish(v.string()),
  lines: v.optional(
    v.array(v.tuple([shapes.lineIndex, shapes.richText, v.optional(shapes.lineDetail)])),
  ),
});

const RESIZE = v.object({ columns: shapes.columns, rows: shapes.rows });
const MARKER = v.object({ label: v.string(), data: v.optional(v.unknown()) });
const EXIT = v.object({ code: v.nullable(v.number()), signal: v.nullable(v.string()) });
const SEAL = v.object({
  frames: count,
  events: count,
  screens: v.optional(count),
  outputBytes: count,
  firstFrame: v.nullable(v.number()),
  lastFrame: v.nullable(v.number()),
  end: v.number(),
  sha256: v.string(),
  index: v.array(v.tuple([v.number(), count, count, count])),
});

function decode<Shape extends v.GenericSchema>(shape: Shape, name: string, record: RawRecord) {
  const fail = (cause: string): Error => damagedAt(name, record.offset, cause);
  const end = record.payload.length - (record.type === RECORD.seal ? TRAILER_BYTES : 0);
  const value = jsonIn(record.payload.toString("utf8", 0, end));
  if (value === undefined) throw fail("the record does not hold JSON");
  return shapes.checked(shape, value, fail);
}

export function decodeHeader(name: string, record: RawRecord): RecordingHeader {
  return { format: "ghostspec", version: FORMAT_VERSION, ...decode(HEADER, name, record) };
}

export function decodeFrame(name: string, record: RawRecord): FrameChange {
  return decode(FRAME, name, record);
}

export function decodeSeal(name: string, record: RawRecord): Seal {
  return decode(SEAL, name, record);
}

/** `null` for a record that is not an event, or of a type from a later release. */
export function decodeEvent(name: string, record: RawRecord): RecordingEvent | null {
  const { time, payload } = record;
  switch (record.type) {
    case RECORD.output:
      return { type: "output", time, data: payload };
    case RECORD.input:
      return { type: "input", time, data: payload };
    case RECORD.resize:
      return { type: "resize", time, ...decode(RESIZE, name, record) };
    case RECORD.theme:
      return { type: "theme", time, theme: decode(shapes.themeColors, name, record) };
    case RECORD.marker:
      return { type: "marker", time, ...decode(MARKER, name, record) };
    case RECORD.exit:
      return { type: "exit", time, ...decode(EXIT, name, record) };
    default:
      return null;
  }
}
