import type { Emulator } from "../emulator/index.js";
import type { LiveTerminal } from "../live/index.js";
import { Failures } from "./failures.js";
import { Feed } from "./feed.js";
import { InputLog } from "./input/input-log.js";
import type { SessionObserver } from "./observer.js";

const MAX_WARNINGS = 100;

/** What the transports, the waits and the failure report of one session share. */
export class SessionState {
  readonly emulator: Emulator;
  readonly live: LiveTerminal;
  readonly feed = new Feed();
  readonly inputs = new InputLog();
  readonly failures: Failures = new Failures(this);
  readonly warnings: string[] = [];
  /** What may explain a failure, and is not worth a warning in a spec that passes. */
  readonly hints = new Set<string>();
  /** The terminal's sinks, which may also listen for what the spec does. */
  readonly observers: Set<SessionObserver>;
  /** For each wait in progress, the failure it would give if it ended now for this reason. */
  readonly waits = new Set<(reason: string) => string>();
  /** The child's command, or `null` in memory. */
  readonly command: readonly string[] | null;
  /** What the child has written to a standard error that is not the screen. */
  pipedStderr: () => string | undefined = () => undefined;
  deadline: number;
  closed = false;

  constructor(live: LiveTerminal, command: readonly string[] | null, deadline: number) {
    this.emulator = live.emulator;
    this.live = live;
    this.observers = live.sinks;
    this.command = command;
    this.deadline = deadline;
    live.subscribe({ output: ({ data }) => this.feed.append(data) });
  }

  warn(warning: string): void {
    if (this.warnings.length < MAX_WARNINGS && !this.warnings.includes(warning))
      this.warnings.push(warning);
  }

  assertOpen(): void {
    if (this.closed)
      throw new Error("This session is closed. Is an `await` missing before it ended?");
  }
}
