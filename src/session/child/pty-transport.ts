import { CELL_HEIGHT, CELL_WIDTH } from "../../emulator/index.js";
import { after } from "../../live/clock.js";
import { type ExitStatus, type PipeOptions, type PtyProcess, spawnPty } from "../../pty/index.js";
import { stableCondition } from "../conditions.js";
import type { Delays } from "../delays.js";
import type { SessionState } from "../state.js";
import type { Transport } from "../transport.js";
import { waitError, waitUntil } from "../wait.js";
import { LongLines } from "./long-lines.js";
import { Pacer } from "./pacer.js";

/** Longer than the frame of a program that paints 30 times a second. */
const SETTLED_AFTER = 50;
/** How often a settle looks at a program whose screen is still but which is not at rest. */
const LOOK_INTERVAL = 5;
/** A child that asks and never reads gets no more answers than this. */
const MAX_UNREAD_REPLIES = 1024 * 1024;

export interface ChildOptions extends PipeOptions {
  command: readonly string[];
  cwd: string | undefined;
  env: Record<string, string>;
}

const pixelsOf = (columns: number, rows: number): { width: number; height: number } => ({
  width: columns * CELL_WIDTH,
  height: rows * CELL_HEIGHT,
});

/** A child process on a pseudo-terminal. */
export class PtyTransport implements Transport {
  readonly child: PtyProcess;
  readonly ownsTerminal = true;
  readonly #state: SessionState;
  readonly #pacer: Pacer;
  readonly #longLines: LongLines;
  #unreadReplies = 0;
  /** Where the last key ends in all the input. What follows it is the terminal's own replies. */
  #keysEnd = 0;

  constructor(state: SessionState, options: ChildOptions) {
    const { columns, rows } = state.emulator;
    this.#state = state;
    this.child = spawnPty({
      ...options,
      columns,
      rows,
      pixels: pixelsOf(columns, rows),
      keepSettings: true,
      onData: (chunk) => {
        this.#pacer.activity.sawOutput();
        try {
          state.live.output(Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length));
        } catch (error) {
          void state.failures.watch(Promise.reject(error));
        }
      },
      onExit: (status) => state.live.exited(status),
    });
    this.#pacer = new Pacer(this.child, state);
    this.#longLines = new LongLines(this.child);
  }

  ready(): Promise<void> {
    return this.#pacer.beforeInput();
  }

  async send(bytes: Uint8Array, delays: Delays = {}): Promise<void> {
    const state = this.#state;
    if (state.live.exit) return state.warn("Some input came after the program had exited.");
    const warning = this.#longLines.warningFor(bytes);
    if (warning) state.warn(warning);
    await this.#pacer.input(bytes, delays, async () => {
      const written = this.child.write(bytes);
      this.#keysEnd = this.child.inputCount.written;
      if (this.child.queuedBytes > 0) await this.#whileTaking(written);
    });
  }

  reply(bytes: Uint8Array): void {
    if (this.#unreadReplies > MAX_UNREAD_REPLIES) return;
    this.#unreadReplies += bytes.length;
    void this.child.write(bytes).then(() => {
      this.#unreadReplies -= bytes.length;
    });
  }

  resize(columns: number, rows: number): Promise<void> {
    return this.#pacer.resize(() => this.child.resize(columns, rows, pixelsOf(columns, rows)));
  }

  step(): Promise<void> {
    return this.#pacer.untilIdle();
  }

  settle(deadline: number, signal?: AbortSignal): Promise<void> {
    const { holds, lookAgainIn } = stableCondition(this.#state, SETTLED_AFTER, () =>
      this.#pacer.settled(),
    );
    const condition = {
      expected: "the program to come to rest",
      holds,
      lookAgainIn: () => Math.max(LOOK_INTERVAL, lookAgainIn?.() ?? 0),
    };
    // What the program is given to show itself is not taken from the deadline.
    return waitUntil(
      this.#state,
      condition,
      deadline + SETTLED_AFTER + this.#pacer.caution,
      signal,
    );
  }

  rests(): boolean {
    return this.#pacer.rests();
  }

  timers(): number[] | null {
    return this.child.timers();
  }

  exitStatus(): ExitStatus | null {
    return this.#state.live.exit;
  }

  peekExit(): ExitStatus | null {
    return this.exitStatus();
  }

  async hasUnreadKeys(): Promise<boolean> {
    const { child } = this;
    if (child.inputCount.read >= this.#keysEnd) return false;
    return (await child.inputConsumed()) === false && child.lineMode()?.canonical === false;
  }

  settingsLeft(): string[] | null {
    return this.child.settingsLeft;
  }

  close(): Promise<void> {
    return this.child.close();
  }

  /** A slow reader may take as long as it likes, but one that has stopped fails the input. */
  async #whileTaking(written: Promise<void>): Promise<void> {
    const state = this.#state;
    for (let queued = Infinity; this.child.queuedBytes > 0; ) {
      if (this.child.queuedBytes >= queued) {
        const reason = `, but it read none of the last ${queued} bytes in ${state.deadline} ms`;
        throw waitError(state, { expected: "the program to read its input" }, "timeout", reason);
      }
      queued = this.child.queuedBytes;
      await new Promise<void>((resolve) => {
        const cancel = after(state.deadline, resolve);
        void written.then(cancel).then(resolve);
      });
    }
  }
}
