import type { Emulator } from "../emulator/index.js";
import type { LiveTerminal } from "../live/index.js";
import type { LineMode } from "../pty/index.js";
import { ownSecrets, Secrets } from "../secrets/index.js";
import { Ending } from "./ending.js";
import { Failures } from "./failures.js";
import { Feed } from "./feed.js";
import { InputLog } from "./input/input-log.js";
import type { SessionObserver } from "./observer.js";
import { LateReplies } from "./replies.js";

const MAX_WARNINGS = 100;

/** What the transports, the waits and the failure report of one session share. */
export class SessionState {
  readonly emulator: Emulator;
  readonly live: LiveTerminal;
  readonly feed = new Feed();
  readonly secrets: Secrets;
  readonly inputs: InputLog;
  readonly failures: Failures = new Failures(this);
  readonly ending = new Ending();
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
  /** Whether the child's terminal edits lines and echoes; null if unknown. */
  lineMode: () => LineMode | null = () => null;
  deadline: number;
  closed = false;
  hungUp = false;
  replies = new LateReplies();

  constructor(live: LiveTerminal, command: readonly string[] | null, deadline: number) {
    this.emulator = live.emulator;
    this.live = live;
    this.observers = live.sinks;
    this.command = command;
    this.deadline = deadline;
    const { emulator } = live;
    const terminal = { emulator, writes: () => live.writes, lineMode: () => this.lineMode() };
    this.secrets = new Secrets([process.env], terminal);
    this.inputs = new InputLog(this.secrets);
    ownSecrets(emulator.screen, this.secrets);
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
