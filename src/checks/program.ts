import type { ExitStatus } from "../pty/index.js";

/** What a check knows of the program, beyond what it does to the terminal. */
export interface Program {
  /** How it ended, or `null` while it runs. */
  exit(): ExitStatus | null;
  /** Whether the spec has looked at how it ended, and so is the judge of that. */
  exitWasRead(): boolean;
  /** What it has written to a standard error that is not the screen. */
  stderr(): string | undefined;
}
