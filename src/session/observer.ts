import type { ExitStatus } from "../pty/index.js";
import type { CallSite } from "./errors.js";

/** Something that the spec did or checked. */
export interface SessionAction {
  kind: "input" | "wait" | "assertion";
  /** As the spec wrote it: `press("Enter")`. */
  label: string;
  site: CallSite;
}

/** Sees what happens in a session, in order. Bytes are not reused, so they may be kept. */
export interface SessionObserver {
  /** After the emulator has taken them. */
  output?(bytes: Uint8Array): void;
  /** Keys, mouse, paste and focus, but not the terminal's replies. */
  input?(bytes: Uint8Array): void;
  /** After the emulator has its new size, and before the program is told. */
  resize?(columns: number, rows: number): void;
  exit?(status: ExitStatus): void;
  /** Called as an action begins. What it returns is called when the action ends. */
  action?(action: SessionAction): ((error?: unknown) => void) | undefined;
  /** The spec called `snapshot()`. */
  snapshot?(): void;
  /** The session is about to end the program. */
  closing?(): void;
  /** The program is gone, and the emulator is still open. */
  close?(): void | Promise<void>;
}
