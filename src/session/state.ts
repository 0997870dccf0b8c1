import { type Emulator, MODE } from "../emulator/index.js";
import type { ExitStatus } from "../pty/index.js";
import { now } from "./clock.js";
import { Failures } from "./failures.js";
import { Feed } from "./feed.js";
import { InputLog } from "./input/input-log.js";
import type { SessionObserver } from "./observer.js";

/** Ghostty shows an update that was left open after this long. */
const SYNCHRONIZED_PATIENCE = 1000;
const FRAME_START = Buffer.from("\x1b[?2026h");
const MAX_WARNINGS = 100;

/** What the transports, the waits and the failure report of one session share. */
export class SessionState {
  readonly emulator: Emulator;
  readonly feed = new Feed();
  readonly inputs = new InputLog();
  readonly failures: Failures;
  readonly warnings: string[] = [];
  readonly observers: SessionObserver[] = [];
  /** Called when the screen or the program's fate may have changed. */
  readonly listeners = new Set<() => void>();
  /** For each wait in progress, the failure it would give if it ended now for this reason. */
  readonly waits = new Set<(reason: string) => string>();
  /** The child's command, or `null` in memory. */
  readonly command: readonly string[] | null;
  deadline: number;
  /** Set once a child has exited and all its output is on the screen. */
  exit: ExitStatus | null = null;
  closed = false;
  /** Opened with a function, at whose end it closes. */
  closesItself = false;
  /** Counts the writes so far. */
  writes = 0;
  #frameStartedAt: number | null = null;
  #notifying = false;

  constructor(emulator: Emulator, command: readonly string[] | null, deadline: number) {
    this.emulator = emulator;
    this.command = command;
    this.deadline = deadline;
    this.failures = new Failures(this);
  }

  /** Takes the program's output. The bytes must not change afterwards. */
  output(bytes: Buffer): void {
    if (this.emulator.closed || bytes.length === 0) return;
    this.writes++;
    this.feed.append(bytes);
    for (let start = 0; start < bytes.length; ) {
      const next = bytes.indexOf(FRAME_START, start + 1);
      const end = next < 0 ? bytes.length : next;
      this.#write(end - start === bytes.length ? bytes : bytes.subarray(start, end));
      // An animation may end every chunk inside its next frame, so waits look between frames.
      if (next >= 0) this.#notifyNow();
      start = end;
    }
    this.notify();
  }

  exited(status: ExitStatus): void {
    this.exit = status;
    for (const observer of this.observers) observer.exit?.(status);
    this.notify();
  }

  /** For how many more milliseconds the screen is a frame that is still being painted. */
  get paintingFor(): number {
    if (this.#frameStartedAt === null || this.exit || !this.emulator.mode(MODE.synchronizedOutput))
      return 0;
    return Math.max(0, this.#frameStartedAt + SYNCHRONIZED_PATIENCE - now());
  }

  /** Listeners hear of it once the code now running has finished, and so has its whole paint. */
  notify(): void {
    if (this.#notifying || this.listeners.size === 0) return;
    this.#notifying = true;
    void Promise.resolve().then(() => {
      this.#notifying = false;
      this.#notifyNow();
    });
  }

  warn(warning: string): void {
    if (this.warnings.length < MAX_WARNINGS && !this.warnings.includes(warning))
      this.warnings.push(warning);
  }

  assertOpen(): void {
    if (this.closed)
      throw new Error("This session is closed. Is an `await` missing before it ended?");
  }

  #write(bytes: Buffer): void {
    this.emulator.write(bytes);
    if (this.emulator.mode(MODE.synchronizedOutput)) this.#frameStartedAt ??= now();
    else this.#frameStartedAt = null;
    for (const observer of this.observers) observer.output?.(bytes);
  }

  #notifyNow(): void {
    for (const listener of this.listeners) listener();
  }
}
