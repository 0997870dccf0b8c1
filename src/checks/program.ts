import type { ExitStatus } from "../pty/index.js";

/** What a check knows of the program, beyond what it does to the terminal. */
export interface Program {
  /** How it ended, or `null` while it runs. */
  exit(): ExitStatus | null;
  /** Whether the spec has looked at how it ended, and so is the judge of that. */
  exitWasRead(): boolean;
  /** Whether the terminal that it leaves is for a check to judge: it is its own, and no matcher has. */
  answersForTerminal(): boolean;
  /** The signals that the spec has sent, other than by a key. */
  signalsSent(): ReadonlySet<string>;
  /** How an app in memory has failed without the spec seeing it, as the end of "The app …". */
  unseenFailure(): string | undefined;
  /** Whether the terminal is in raw mode and keys are waiting in it. */
  hasUnreadKeys(): Promise<boolean>;
  /** Those of `SHELL_SETTINGS` that were off when it ended, as in `-echo`. */
  settingsLeftOff(): string[];
  /** What it has written to a standard error that is not the screen. */
  stderr(): string | undefined;
  /** How long a wait for it may take. */
  deadline(): number;
}

/** A line that a shell has run, once it has ended or was suspended. */
export interface Job {
  /** As the shell's `$?`. */
  code: number;
  /** The same for each command of its last pipeline. */
  codes: number[];
  /** Those of `SHELL_SETTINGS` that are off now, as in `-echo`. */
  settingsOff: string[];
  /** Set when the spec looks at the code that `run` gave. */
  codeWasRead: boolean;
}

/** Each is called with the emulator exactly as it was at that point of the output. */
export interface JobListener {
  jobStarted?(): void;
  /** Some commands of the job have these codes, of which one may stand for a fault. It may repeat. */
  commandsEnded?(codes: readonly number[]): void;
  jobEnded?(job: Job): void;
}
