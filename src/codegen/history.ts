// What a session gives, for a spec to be made of it.
import type { CellSpan, Snapshot } from "../model/index.js";
import type { ExitStatus } from "../session/index.js";
import type { Check, WrittenStep } from "./steps.js";

/** A password as it was typed. It lives in memory alone. */
export interface Password {
  value: string;
  variable?: string;
}

/** An input and what came of it. The first has no input: it is the program's start. */
export interface Turn {
  input: (WrittenStep & { password?: Password }) | null;
  /** The screen when the program had reacted. */
  reacted?: Snapshot;
  /** The screen on which the next input was given, which a test must therefore reach. */
  after: Snapshot;
  /** The cells of that screen that are the echo of an entered line. */
  echoes: CellSpan[];
  /** The checks that the user made meanwhile. */
  checks: Check[];
  /** Those that failed, and have not held since. */
  failed: Check[];
  /** Milliseconds from the input to the last output. */
  took: number;
}

export interface FileChange {
  /** From the program's directory. */
  path: string;
  exists: boolean;
  /** Absent for anything but a file of text. */
  text?: string;
  oldText?: string;
}

export interface History {
  turns: Turn[];
  exit: ExitStatus | null;
}

/** Masks what no file may hold. */
export interface Privacy {
  storable(text: string): string;
  storableScreen(snapshot: Snapshot): Snapshot;
}
