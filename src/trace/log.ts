import { now } from "../live/clock.js";
import type { TerminalEvent } from "../live/index.js";
import type { CellSpan, ThemeColors } from "../model/index.js";
import type { Secrets, TypedLine } from "../secrets/index.js";
import type { Session, SessionAction, SessionObserver, SessionOptions } from "../session/index.js";
import type { Compared } from "./stored-step.js";

export interface ActionStart {
  type: "action";
  time: number;
  action: SessionAction;
  /** It typed a secret, which its line of the spec may spell out. */
  concealed?: true;
  /** It is a step of a YAML spec, and stands for the actions that it makes. */
  written?: true;
}

export type LogEvent =
  | (TerminalEvent & { time: number; line?: TypedLine })
  | ActionStart
  | ({ type: "done"; time: number; start: ActionStart; error?: string } & Evidence);

/** What an error carries for a trace to draw. */
interface Evidence {
  marks?: readonly CellSpan[];
  compared?: Compared;
}

interface Failure {
  message?: unknown;
  details?: Evidence;
}

/** A stretch of the session that can be replayed by itself. */
interface Segment {
  columns: number;
  rows: number;
  time: number;
  /** The theme that it began with, if that is no longer the one in the options. */
  theme?: ThemeColors;
  /** Paints the screen that it began with, unless that was the first. */
  opening?: LogEvent;
  events: LogEvent[];
  bytes: number;
}

// The log keeps the segment in progress and the one before it.
const SEGMENT_BYTES = 1024 * 1024;
const SEGMENT_EVENTS = 5000;
/** Past this, a segment ends even inside an escape sequence, and is too large to keep. */
const OVERSIZED = 2 * SEGMENT_BYTES;
const MAX_INPUT_BYTES = 64 * 1024;
const RESET = "\x18\x1bc";

/** A small view must not keep a large buffer alive. */
function compact(bytes: Uint8Array): Uint8Array {
  const held = bytes.buffer.byteLength;
  return held > Buffer.poolSize && held > 2 * bytes.length ? new Uint8Array(bytes) : bytes;
}

/**
 * The recent past of a session. Every passing spec pays for this, so it only keeps references:
 * screens and source lines are worked out after a failure.
 */
export class TraceLog implements SessionObserver {
  readonly options: SessionOptions;
  readonly secrets: Secrets;
  /** Whether the start of the session has been dropped. */
  truncated = false;
  #session: Session | null;
  #previous: Segment | undefined;
  #current: Segment;
  #theme: ThemeColors | undefined;

  constructor(session: Session, options: SessionOptions) {
    this.options = options;
    this.secrets = session.secrets;
    this.#session = session;
    this.#current = newSegment(session);
  }

  get closed(): boolean {
    return this.#session === null;
  }

  event(event: TerminalEvent): void {
    const timed: LogEvent = { ...event, time: now() };
    if (timed.type === "theme") this.#theme = timed.theme;
    if (timed.type === "input") {
      timed.data = timed.data.subarray(0, MAX_INPUT_BYTES);
      timed.line = this.secrets.typing?.latest;
    }
    if ("data" in timed) timed.data = compact(timed.data);
    this.#add(timed, "data" in timed ? timed.data.length : 0);
  }

  action(action: SessionAction, written?: true): (error?: unknown) => void {
    const start: ActionStart = { type: "action", time: now(), action, written };
    this.#add(start, 0);
    return (thrown) => {
      // Not instanceof, which fails across the realms of a test runner.
      const { message = thrown, details } = Object(thrown) as Failure;
      const error = thrown === undefined ? undefined : String(message);
      const { marks, compared } = details ?? {};
      this.#add({ type: "done", time: now(), start, error, marks, compared }, error?.length ?? 0);
    };
  }

  /** What a program paints while it is being shut down would hide the screen that failed. */
  closing(): void {
    this.#current = this.#endingExactly();
    this.#session = null;
  }

  /** The size and time to start from, and all that happened since. */
  read(): Omit<Segment, "bytes" | "opening"> {
    const current = this.#endingExactly();
    const { columns, rows, time, theme, opening } = this.#previous ?? current;
    const events = [opening ?? [], this.#previous?.events ?? [], current.events].flat();
    return { columns, rows, time, theme, events };
  }

  /** A replay from a repaint lacks the modes set before it, so it ends on the real screen. */
  #endingExactly(): Segment {
    const session = this.#session;
    if (!this.truncated || !session) return this.#current;
    return { ...this.#current, events: [...this.#current.events, repaint(session)] };
  }

  #add(event: LogEvent, bytes: number): void {
    const session = this.#session;
    if (!session) return;
    const segment = this.#current;
    segment.events.push(event);
    segment.bytes += bytes;
    if (segment.bytes < SEGMENT_BYTES && segment.events.length < SEGMENT_EVENTS) return;
    const oversized = segment.bytes > OVERSIZED || segment.events.length > 2 * SEGMENT_EVENTS;
    if (!oversized && !session.emulator.native.atGround) return;
    this.truncated ||= oversized || this.#previous !== undefined;
    this.#previous = oversized ? undefined : segment;
    this.#current = { ...newSegment(session), theme: this.#theme, opening: repaint(session) };
  }
}

function newSegment({ emulator: { columns, rows } }: Session): Segment {
  return { columns, rows, time: now(), events: [], bytes: 0 };
}

function repaint({ emulator }: Session): LogEvent {
  return { type: "output", time: now(), data: Buffer.from(RESET + emulator.vt()) };
}
