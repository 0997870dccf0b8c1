import { scheduler } from "node:timers/promises";
import { now, turn } from "../../live/clock.js";
import type { ExitStatus } from "../../pty/index.js";
import type { SessionState } from "../state.js";
import { isLoneEscape, type Transport } from "../transport.js";
import { abortedWait, waitError } from "../wait.js";
import { MemoryTerminal, type Terminal } from "./memory-terminal.js";

/** React takes a turn to render and another for its effects, which may set state again. */
const QUIET_TURNS = 4;
const MAX_TURNS = 100;

const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | null)?.then === "function";

/** An app in this process, on streams that stand in for a TTY. */
export class MemoryTransport implements Transport {
  readonly #state: SessionState;
  readonly #environment: () => Terminal["env"];
  #terminal: MemoryTerminal | undefined;
  #starting = false;
  #running = 0;
  #exit: ExitStatus | null = null;

  constructor(state: SessionState, environment: () => Terminal["env"]) {
    this.#state = state;
    this.#environment = environment;
  }

  get terminal(): MemoryTerminal {
    this.#terminal ??= new MemoryTerminal(this.#state, this.#environment());
    return this.#terminal;
  }

  attach<Result>(app: (terminal: Terminal) => Result): Result {
    const { failures } = this.#state;
    let result: Result;
    try {
      result = app(this.terminal.streams);
    } catch (error) {
      throw failures.fromApp(error);
    }
    this.#starting = true;
    if (!isThenable(result)) return result;
    this.#running++;
    const finish = (code: number): void => {
      this.#running--;
      this.#exit = { code, signal: null };
      this.#state.live.notify();
    };
    result.then(
      () => finish(0),
      () => finish(1),
    );
    // Inquirer and others put methods on the promise that they return.
    return Object.assign(failures.watchApp(result), { ...result });
  }

  ready(): Promise<void> | undefined {
    // Prompts discard the keys that come before their first paint.
    return this.#starting ? this.step() : undefined;
  }

  async send(bytes: Uint8Array): Promise<void> {
    this.terminal.receive(bytes);
    if (isLoneEscape(bytes)) {
      await turn();
      this.terminal.stdin.releaseEscape();
    }
    await this.step();
    this.#state.failures.throwUnseen("listener");
  }

  reply(bytes: Uint8Array): void {
    // Not inside the write that asked, since the app may start to listen only after it.
    void Promise.resolve().then(() => this.terminal.deliver(bytes));
  }

  async resize(): Promise<void> {
    this.#terminal?.resized();
    await this.step();
    this.#state.failures.throwUnseen("listener");
  }

  async step(): Promise<void> {
    this.#starting = false;
    for (let turns = 0, quiet = 0; quiet < QUIET_TURNS && turns < MAX_TURNS; turns++) {
      const { writes } = this.#state.live;
      await turn();
      quiet = writes === this.#state.live.writes ? quiet + 1 : 0;
    }
  }

  async settle(deadline: number, signal?: AbortSignal): Promise<void> {
    const state = this.#state;
    const end = now() + deadline;
    const condition = { expected: "the app to stop writing" };
    for (let before = -1; before !== state.live.writes; ) {
      if (signal?.aborted) throw abortedWait(state, condition, signal);
      if (before >= 0 && now() >= end)
        throw waitError(state, condition, "timeout", `, and timed out after ${deadline} ms`);
      before = state.live.writes;
      await this.step();
      // Longer than a zero-delay timer, so that any of those has fired.
      await state.live.nextChange(2);
      await this.step();
      state.assertOpen();
    }
  }

  // Writes are synchronous, so nothing is ever on its way.
  rests(): boolean {
    return true;
  }

  exitStatus(): ExitStatus | null {
    if (this.#running > 0) return null;
    if (this.#exit) return this.#exit;
    throw new Error(
      "Nothing can exit: attach an app that returns a promise, or open the session with a command",
    );
  }

  close(): Promise<void> | undefined {
    if (!this.#terminal) return undefined;
    this.#terminal.deliver(null);
    // Lets the streams run their callbacks, which would otherwise pile up in a loop of sessions.
    return scheduler.yield();
  }
}
