import { isUtf8 } from "node:buffer";
import type { ByteSource } from "../files/byte-source.js";
import { FileError } from "../files/errors.js";
import { MAX_TEXT_BYTES, type TextLine, textLines } from "../files/text-lines.js";
import { jsonIn } from "../files/unless.js";
import { checkSize, quote } from "../model/index.js";
import { type CastHeader, castHeader } from "./cast-header.js";
import type { RecordingEvent } from "./types.js";

type Fail = (cause: string) => Error;

/** An event as the file spells it, and how to complain about it. */
interface Row {
  value: unknown;
  fail: Fail;
  line?: TextLine;
}

interface Listeners {
  /** The file ends inside an event. */
  onCut?(place: string): void;
  /** An event resizes to 0, and is passed over. */
  onSizeless?(place: string): void;
}

export interface Cast extends CastHeader {
  events(listeners?: Listeners): Generator<RecordingEvent>;
}

/** `null` for a code that is not known, which a reader must pass over. */
function eventOf(time: number, code: string, data: unknown, fail: Fail): RecordingEvent | null {
  if (!["o", "i", "m", "r", "x"].includes(code)) return null;
  const text = code === "x" && typeof data === "number" ? String(data) : data;
  if (typeof text !== "string") throw fail(`the data of an "${code}" event must be a string`);
  if (code === "m") return { type: "marker", time, label: text };
  if (code === "o" || code === "i") {
    return { type: code === "o" ? "output" : "input", time, data: Buffer.from(text) };
  }
  if (code === "x") {
    if (/^-?\d{1,10}$/.test(text)) return { type: "exit", time, code: Number(text), signal: null };
    throw fail(`${quote(text.slice(0, 40))} is not an exit status`);
  }
  const size = /^(\d+)x(\d+)$/.exec(text);
  if (!size) throw fail(`${quote(text.slice(0, 40))} is not a size such as "80x24"`);
  const [columns, rows] = [Number(size[1]), Number(size[2])];
  try {
    checkSize(columns, rows);
  } catch (error) {
    throw fail((error as Error).message);
  }
  return { type: "resize", time, columns, rows };
}

const SIZELESS = /^0+x\d+$|^\d+x0+$/;

function* eventsOf(
  rows: Iterable<Row>,
  version: number,
  onSizeless?: Listeners["onSizeless"],
): Generator<RecordingEvent> {
  let seconds = 0;
  for (const { value, fail, line } of rows) {
    const fields: unknown[] = Array.isArray(value) ? value : [];
    const [time, code, data] = version === 1 ? [fields[0], "o", fields[1]] : fields;
    if (typeof time !== "number" || typeof code !== "string") {
      throw fail(`an event must be ${version === 1 ? "[delay, data]" : "[time, code, data]"}`);
    }
    if (!(time >= 0 && time < 1e12)) throw fail(`${time} is not a time in seconds`);
    seconds = version === 2 ? Math.max(seconds, time) : seconds + time;
    if (line && code === "r" && typeof data === "string" && SIZELESS.test(data)) {
      onSizeless?.(placeOf(line));
      continue;
    }
    const event = eventOf(Math.round(seconds * 1e6) / 1000, code, data, fail);
    if (event) yield event;
  }
}

const placeOf = ({ number, offset }: TextLine): string => `line ${number} (byte ${offset})`;

/** The lines that are neither blank nor comments. */
function* jsonLines(source: ByteSource): Generator<Row & { line: TextLine }> {
  for (const line of textLines(source)) {
    const text = line.bytes.toString().trim();
    if (text === "" || text.startsWith("#")) continue;
    const fail: Fail = (cause) => new FileError(source.name, `${placeOf(line)}: ${cause}`);
    const value = jsonIn(text);
    if (value !== undefined && !isUtf8(line.bytes)) throw fail("the text is not UTF-8");
    yield { value, fail, line };
  }
}

function* eventRows(source: ByteSource, onCut?: (place: string) => void): Generator<Row> {
  const rows = jsonLines(source);
  rows.next();
  for (const row of rows) {
    if (row.value !== undefined) yield row;
    else if (row.line.unfinished) onCut?.(placeOf(row.line));
    else throw row.fail("damaged: the line is not JSON");
  }
}

/** Version 1 is a single JSON object, so one that was cut is closed after its last whole event. */
function closedEarly(text: string): unknown {
  const ends = Array.from(text.slice(-1e6).matchAll(/"\s*\]/g), (end) => end.index + end[0].length);
  for (const end of ends.slice(-3).reverse()) {
    const value = jsonIn(`${text.slice(0, Math.max(0, text.length - 1e6) + end)}]}`);
    if (value !== undefined) return value;
  }
  return undefined;
}

function readDocument(source: ByteSource, failAtStart: Fail): Cast {
  const { name, size } = source;
  if (size > MAX_TEXT_BYTES) throw failAtStart("asciicast v1 is read only up to 256 MiB");
  const bytes = source.read(0, size);
  const text = bytes.toString().trim();
  const whole = jsonIn(text);
  const value = whole === undefined ? closedEarly(text) : whole;
  if (value === undefined) throw failAtStart("cut short or damaged: not a JSON object");
  const fail: Fail = (cause) => new FileError(name, cause);
  if (whole !== undefined && !isUtf8(bytes)) throw fail("the text is not UTF-8");
  const start = castHeader(value, fail);
  if (start.header.version !== 1) throw failAtStart("the header must be on one line");
  const { stdout } = value as { stdout?: unknown };
  if (!Array.isArray(stdout)) throw fail("stdout must be a list of [delay, data]");
  function* rows(onCut?: (place: string) => void): Generator<Row> {
    for (const [index, value] of (stdout as unknown[]).entries()) {
      yield { value, fail: (cause) => fail(`stdout[${index}]: ${cause}`) };
    }
    if (whole === undefined) onCut?.(`byte ${size}`);
  }
  return { ...start, events: ({ onCut } = {}) => eventsOf(rows(onCut), 1) };
}

/** `source` is UTF-8, and its first line that is not blank starts a JSON object. */
export function readCast(source: ByteSource): Cast {
  const { value, fail } = jsonLines(source).next().value as Row;
  if (value === undefined) return readDocument(source, fail);
  const start = castHeader(value, fail);
  const { version } = start.header;
  if (version === 1) return readDocument(source, fail);
  return {
    ...start,
    events: ({ onCut, onSizeless } = {}) => eventsOf(eventRows(source, onCut), version, onSizeless),
  };
}
