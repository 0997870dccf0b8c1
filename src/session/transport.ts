import type { Pacer } from "../pacing/index.js";
import type { ExitStatus } from "../pty/index.js";
import type { Delays } from "./delays.js";

/** The way from a session to its program. */
export interface Transport {
  readonly pacer: Pacer;
  /** Waits until the program can take the next input. */
  ready(): Promise<void> | undefined;
  /** Delivers one keystroke or report as a chunk of its own, and lets the program react. */
  send(bytes: Uint8Array, delays: Delays): Promise<void>;
  /** Call it before the program is given anything else to react to, such as a signal. */
  announce(): void;
  /** Delivers the terminal's answer to a query, without waiting its turn. */
  reply(bytes: Uint8Array): void;
  /** Tells the program of the emulator's new size. */
  resize(columns: number, rows: number): Promise<void>;
  /** Takes the terminal away from the program, which goes on running if it likes. */
  hangUp(): Promise<void>;
  /** Lets the program finish the work in hand. Gives up, without an error, on one that never does. */
  step(): Promise<void>;
  /** How the program ended, or `null` while it runs. */
  exitStatus(): ExitStatus | null;
  /** The same, for a check: it never throws, and does not count as telling the spec. */
  peekExit(): ExitStatus | null;
  /** How a running app has already said that it failed, as the end of "The app …". */
  pendingFailure?(): string | undefined;
  /** Whether the program has the terminal to itself, and is not a part of one that goes on. */
  readonly ownsTerminal: boolean;
  /** Whether the terminal is in raw mode, with keys in it that the program has not read. */
  hasUnreadKeys(): Promise<boolean>;
  /** The settings that the program left, as `stty` takes them; null if they cannot be known. */
  settingsLeft(): string[] | null;
  /** For a wait for the exit that failed: the likely cause, or nothing. */
  whyRunning?(): string;
  close(): Promise<void> | undefined;
}
