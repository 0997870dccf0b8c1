import type { Capabilities } from "../emulator/index.js";
import type { TerminalEvent } from "../live/events.js";
import type { Snapshot, ThemeColors } from "../model/index.js";

/** The terminal that a recording began in, and what ran in it. */
export interface RecordingHeader {
  format: "ghostspec" | "haruna" | "asciicast";
  /** The version of that format. */
  version: number;
  columns: number;
  rows: number;
  scrollback: number;
  /** Empty when no child process was recorded. */
  command: string[];
  environment: Record<string, string>;
  /** It holds no output bytes, so it is played by painting its frames. */
  framesOnly: boolean;
  redacted: boolean;
  /** The Ghostty commit that made the frames. */
  engine?: string;
  theme?: ThemeColors;
  capabilities?: Capabilities;
  /** Milliseconds since 1970. Absent from fixtures, whose times are not real. */
  startedAt?: number;
  /** Milliseconds. In playback, longer pauses are shortened to this. */
  idleLimit?: number;
  title?: string;
}

export interface Marker {
  /** Milliseconds, on the same scale as the timestamps of snapshots. */
  time: number;
  label: string;
  /** Any JSON value that the recorder attached. */
  data?: unknown;
}

export interface Frame {
  type: "frame";
  time: number;
  /** Counted from zero. */
  index: number;
  snapshot: Snapshot;
}

export type RecordingEvent = (TerminalEvent & { time: number }) | ({ type: "marker" } & Marker);

/** A screen that is no frame, stored because the output that would give it is left out. */
export interface UnmarkedScreen {
  type: "screen";
  time: number;
  snapshot: Snapshot;
}

export type Entry = RecordingEvent | Frame | UnmarkedScreen;

/** One of the screens that a viewer saw. */
export interface Shown {
  time: number;
  /** Its `linesOffset` follows on from that of the screen before. */
  snapshot: Snapshot;
  /** The frame that it is, if it is one. */
  frame: Frame | null;
}

export interface Summary {
  frames: number;
  events: number;
  /** How many unmarked screens are stored. Absent if none is. */
  screens?: number;
  outputBytes: number;
  /** The times of the first and last frames, or `null` without any. */
  firstFrame: number | null;
  lastFrame: number | null;
  /** The time of the last entry of any kind. */
  end: number;
}

/** What each format's reader provides. */
export interface Source {
  readonly header: RecordingHeader;
  readonly warnings: readonly string[];
  readonly summary: Summary;
  entries(): Iterable<Entry>;
  /** The entries that are not frames, without the cost of building any. */
  events(): Iterable<RecordingEvent>;
  /** Frames in order. Those before the last one that is earlier than `time` may be left out. */
  framesFrom(time: number): Iterable<Frame>;
}
