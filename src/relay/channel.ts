import type { Snapshot } from "../model/index.js";
import type { ExitStatus } from "../pty/index.js";
import type { PendingQuestion, SceneEvent, SceneInput } from "../scene/index.js";

export const DEFAULT_DUMPS = ".ghostspec/dumps";
export const DEFAULT_SOCKET = ".ghostspec/exec.sock";
/** How many clients a channel serves at once. */
export const MAX_CLIENTS = 32;
/** Room for the longest text input as JSON, even with every character escaped. */
export const MAX_ANSWER_BYTES = 32 * 1024;

/** The terminal at rest, and what the scenes made of it. */
export interface ChannelFrame {
  /** Its timestamp is in milliseconds since the start. */
  snapshot: Snapshot;
  events: SceneEvent[];
  pending: PendingQuestion | null;
}

/** @internal A key by the name that a session's `press` takes, or text. */
export type Keystroke = { key: string } | { text: string } | { paste: string };

/** The running program, as a channel sees it. */
export interface ChannelHost {
  command: readonly string[];
  columns: number;
  rows: number;
  scrollback: number;
  /**
   * Answers through the active scene. Rejects if the input is invalid or is declined. `check` is
   * called when its turn comes and the screen of that moment has been reported, and may throw.
   */
  send(input: SceneInput, check?: () => void): Promise<void>;
  /** @internal As `send` with a text, but typed and entered as it is where no scene takes it. */
  enter(line: string, check: () => void): Promise<void>;
  /** @internal Sends keys as the user's terminal would. */
  press(keys: readonly Keystroke[]): Promise<void>;
  /** @internal What has so far been typed where it did not show, as at a password prompt. */
  typedSecrets?: ReadonlySet<string>;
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
