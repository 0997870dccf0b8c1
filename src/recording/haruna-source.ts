import { unpack } from "msgpackr/unpack";
import * as v from "valibot";
import { DEFAULT_COLUMNS, DEFAULT_ROWS, measureCells } from "../emulator/index.js";
import type { ByteSource } from "../files/byte-source.js";
import { FileError } from "../files/errors.js";
import { unlessThrown } from "../files/unless.js";
import { BLANK_LINE, type Line, type RichText, type Snapshot } from "../model/index.js";
import { cutShort, damagedAt } from "./damage.js";
import { HARUNA_HEAD_BYTES as HEAD_BYTES, HARUNA_TYPE as TYPE } from "./kinds.js";
import { MAX_PAYLOAD_BYTES } from "./records.js";
import * as shapes from "./shapes.js";
import { emptySummary, tally } from "./summary.js";
import type { Frame, RecordingEvent, RecordingHeader, Source } from "./types.js";

const state = {
  cursor: shapes.cursor,
  cols: shapes.columns,
  rows: shapes.rows,
  alternate: v.boolean(),
};
const HEADER = v.object({ command: v.array(v.string()) });
const KEYFRAME = v.object({
  ...state,
  lines: v.pipe(v.array(shapes.richText), v.maxLength(shapes.MAX_LINES)),
  linesOffset: v.nullable(shapes.wholeNumber()),
});
const DELTA = v.partial(
  v.object({
    ...state,
    shift: shapes.wholeNumber(),
    lines: v.array(v.tuple([shapes.lineIndex, v.nullable(shapes.richText)])),
  }),
);

interface Head {
  type: number;
  time: number;
  offset: number;
  end: number;
}

type State = Omit<v.InferOutput<typeof KEYFRAME>, "lines"> & { lines: Line[] };

/** haruna stores no cell widths, so they are as Ghostty would lay the text out. */
function measured(content: RichText): Line {
  const cells = measureCells(content);
  return { content, detail: cells ? { cells } : null };
}

function snapshotOf({ lines, ...rest }: State, timestamp: number): Snapshot {
  const snapshot: Snapshot = { lines: lines.map((line) => line.content), ...rest, timestamp };
  if (lines.some((line) => line.detail)) snapshot.details = lines.map((line) => line.detail);
  return snapshot;
}

function withDelta(before: State, delta: v.InferOutput<typeof DELTA>): State {
  const { shift = 0, lines: edits = [] } = delta;
  const lines = before.lines.slice(shift);
  for (const [index, content] of edits) {
    if (content === null) lines.length = Math.min(lines.length, index);
    else {
      while (lines.length < index) lines.push(BLANK_LINE);
      lines[index] = measured(content);
    }
  }
  return {
    lines,
    cursor: delta.cursor ?? before.cursor,
    cols: delta.cols ?? before.cols,
    rows: delta.rows ?? before.rows,
    alternate: delta.alternate ?? before.alternate,
    linesOffset: (before.linesOffset ?? 0) + shift,
  };
}

/** Reads the dumps of haruna, which hold frames and nothing else. */
export class HarunaSource implements Source {
  readonly header: RecordingHeader;
  readonly warnings: string[] = [];
  readonly summary = emptySummary();
  readonly #bytes: ByteSource;
  readonly #start: number;
  readonly #keyframes: (Head & { index: number })[] = [];

  constructor(bytes: ByteSource) {
    this.#bytes = bytes;
    const [header] = this.#heads(0);
    if (!header) throw new FileError(bytes.name, `cut short at byte ${bytes.size}, in its header`);
    const { command } = this.#decode(HEADER, header);
    this.#start = header.end;
    let end = header.end;
    for (const head of this.#heads(this.#start)) {
      if (head.type === TYPE.keyframe)
        this.#keyframes.push({ ...head, index: this.summary.frames });
      tally(this.summary, "frame", head.time);
      end = head.end;
    }
    if (end < bytes.size) {
      this.warnings.push(cutShort(bytes.name, `cut short at byte ${end}`, this.summary.frames));
    }
    const [first] = this.entries();
    this.header = {
      format: "haruna",
      version: 1,
      columns: first?.snapshot.cols ?? DEFAULT_COLUMNS,
      rows: first?.snapshot.rows ?? DEFAULT_ROWS,
      scrollback: 0,
      command,
      environment: {},
      framesOnly: true,
      redacted: false,
      startedAt: header.time,
    };
  }

  entries(): Generator<Frame> {
    return this.framesFrom(0);
  }

  events(): RecordingEvent[] {
    return [];
  }

  *framesFrom(time: number): Generator<Frame> {
    const key = this.#keyframes.findLast((keyframe) => keyframe.time < time);
    let index = key?.index ?? 0;
    let current: State | null = null;
    for (const head of this.#heads(key?.offset ?? this.#start, key?.time)) {
      if (head.type === TYPE.keyframe) {
        const keyframe = this.#decode(KEYFRAME, head);
        current = { ...keyframe, lines: keyframe.lines.map(measured) };
      } else if (current) current = withDelta(current, this.#decode(DELTA, head));
      else throw damagedAt(this.#bytes.name, head.offset, "a delta has no keyframe before it");
      const snapshot = snapshotOf(current, head.time);
      yield { type: "frame", time: head.time, index: index++, snapshot };
    }
  }

  *#heads(from: number, earliest = 0): Generator<Head> {
    const { name, size } = this.#bytes;
    let time = earliest;
    for (let offset = from; offset + HEAD_BYTES <= size; ) {
      const head = this.#bytes.read(offset, HEAD_BYTES);
      const [type, stated, length] = [head.readUInt8(), head.readDoubleBE(1), head.readUInt32BE(9)];
      if (offset > 0 && type !== TYPE.keyframe && type !== TYPE.delta) {
        throw damagedAt(name, offset, `haruna has no frame of type ${type}`);
      }
      if (!Number.isFinite(stated) || stated < 0) throw damagedAt(name, offset, "not a time");
      if (length > MAX_PAYLOAD_BYTES) {
        throw damagedAt(name, offset, `a frame of ${length} bytes is past the limit of 256 MiB`);
      }
      const end = offset + HEAD_BYTES + length;
      if (end > size) return;
      // The times are a wall clock's, which may be set back.
      time = Math.max(time, stated);
      yield { type, time, offset, end };
      offset = end;
    }
  }

  #decode<Shape extends v.GenericSchema>(shape: Shape, { offset, end }: Head) {
    const fail = (cause: string): Error => damagedAt(this.#bytes.name, offset, cause);
    const payload = this.#bytes.read(offset + HEAD_BYTES, end - offset - HEAD_BYTES);
    const value: unknown = unlessThrown(() => unpack(payload));
    if (value === undefined) throw fail("the frame does not hold MessagePack");
    return shapes.checked(shape, value, fail);
  }
}
