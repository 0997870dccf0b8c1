import type { Snapshot } from "../model/index.js";
import type { ExitStatus } from "../pty/index.js";
import type { PendingQuestion, SceneEvent, SceneInput } from "../scene/index.js";

export const DEFAULT_DUMPS = ".ghostspec/dumps";
export const DEFAULT_SOCKET = ".ghostspec/exec.sock";

/** The terminal at rest, and what the scenes made of it. */
export interface ChannelFrame {
  /** Its timestamp is in milliseconds since the start. */
  snapshot: Snapshot;
  events: SceneEvent[];
  pending: PendingQuestion | null;
}

/** The running program, as a channel sees it. */
export interface ChannelHost {
  command: readonly string[];
  columns: number;
  rows: number;
  scrollback: number;
  /** Answers through the active scene. Rejects if the input is invalid or is declined. */
  send(input: SceneInput): Promise<void>;
  /** Shown to the user when that cannot disturb the program's screen. */
  warn(message: string): void;
}

type Done = void | Promise<void>;

/**
 * Somewhere that a running program is reported to. Calls come in order, each once the promise of
 * the one before has settled. A channel that throws or falls far behind is stopped and dropped.
 */
export interface Channel {
  readonly name: string;
  /** Before the program starts. */
  start?(host: ChannelHost): Done;
  receive(frame: ChannelFrame): Done;
  /** The program's bytes, which come before the frame that shows them. */
  output?(bytes: Uint8Array, time: number): Done;
  resize?(columns: number, rows: number, time: number): Done;
  exit?(status: ExitStatus, time: number): Done;
  /** Always the last call. */
  stop?(): Done;
}
