import type { JobListener } from "../checks/index.js";
import type { Sink } from "../live/index.js";
import type { CallSite } from "./errors.js";

/** Something that the spec did or checked. */
export interface SessionAction {
  kind: "input" | "wait" | "assertion";
  /** The action's type, or the matcher's name. */
  type: string;
  /** As the spec wrote it: `press("Enter")`. */
  label: string;
  site: CallSite;
  /** Set by its end, if pacing held it up for long: for what, as a sentence. */
  waited?: string;
}

/** Sees what happens in the terminal, and also what the spec does. */
export interface SessionObserver extends Sink, JobListener {
  /** Called as an action begins. What it returns is called when the action ends. */
  action?(action: SessionAction): ((error?: unknown) => void) | undefined;
  /** The spec called `snapshot()`. */
  snapshot?(): void;
  /** Whether the spec is known to have failed, which leaves the checks nothing to decide. */
  specHasFailed?(): boolean;
  /** The session is about to end the program. */
  closing?(): void;
  /** The program is gone, and the emulator is still open. */
  close?(): void | Promise<void>;
}
