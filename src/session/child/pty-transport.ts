import { CELL_HEIGHT, CELL_WIDTH } from "../../emulator/index.js";
import { after } from "../../live/clock.js";
import { type ExitStatus, type PtyProcess, spawnPty } from "../../pty/index.js";
import { stableCondition } from "../conditions.js";
import type { SessionState } from "../state.js";
import { isLoneEscape, type Transport } from "../transport.js";
import { waitError, waitUntil } from "../wait.js";
import { Pacer } from "./pacer.js";

/** Longer than the frame of a program that paints 30 times a second. */
const SETTLED_AFTER = 50;
/** A child that asks and never reads gets no more answers than this. */
const MAX_UNREAD_REPLIES = 1024 * 1024;

export interface ChildOptions {
  command: readonly string[];
  cwd: string | undefined;
  env: Record<string, string>;
}

/** A child process on a pseudo-terminal. */
export class PtyTransport implements Transport {
  readonly child: PtyProcess;
  readonly #state: SessionState;
  readonly #pacer: Pacer;
  #unreadReplies = 0;

  constructor(state: SessionState, options: ChildOptions) {
    const { columns, rows } = state.emulator;
    this.#state = state;
    this.child = spawnPty({
      ...options,
      columns,
      rows,
      onData: (chunk) => {
        this.#pacer.sawOutput();
        try {
          state.live.output(Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length));
        } catch (error) {
          void state.failures.watch(Promise.reject(error));
        }
      },
      onExit: (status) => state.live.exited(status),
    });
    this.#pacer = new Pacer(this.child, state);
  }

  ready(): Promise<void> {
    return this.#pacer.beforeInput();
  }

  async send(bytes: Uint8Array): Promise<void> {
    const state = this.#state;
    if (state.live.exit) return state.warn("Some input came after the program had exited.");
    const { writes } = state.live;
    const written = this.child.write(bytes);
    if (this.child.queuedBytes > 0) await this.#whileTaking(written);
    await this.#pacer.afterInput(writes, isLoneEscape(bytes));
  }

  reply(bytes: Uint8Array): void {
    if (this.#unreadReplies > MAX_UNREAD_REPLIES) return;
    this.#unreadReplies += bytes.length;
    void this.child.write(bytes).then(() => {
      this.#unreadReplies -= bytes.length;
    });
  }

  async resize(columns: number, rows: number): Promise<void> {
    const { writes } = this.#state.live;
    this.child.resize(columns, rows, { width: columns * CELL_WIDTH, height: rows * CELL_HEIGHT });
    await this.#pacer.afterInput(writes, false);
  }

  step(): Promise<void> {
    return this.#pacer.untilIdle();
  }

  settle(deadline: number, signal?: AbortSignal): Promise<void> {
    const state = this.#state;
    const condition = stableCondition(state, SETTLED_AFTER, () => this.rests());
    return waitUntil(
      state,
      { ...condition, expected: "the program to come to rest" },
      deadline + SETTLED_AFTER,
      signal,
    );
  }

  rests(): boolean {
    const idle = this.child.idle() !== false;
    this.child.flushOutput();
    return idle;
  }

  exitStatus(): ExitStatus | null {
    return this.#state.live.exit;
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
