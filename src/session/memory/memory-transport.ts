import { scheduler } from "node:timers/promises";
import { after, now, turn } from "../../live/clock.js";
import { isThenable } from "../../model/index.js";
import type { ExitStatus } from "../../pty/index.js";
import type { Delays } from "../delays.js";
import type { Launch } from "../launch.js";
import type { SessionState } from "../state.js";
import { isLoneEscape, type Transport } from "../transport.js";
import { abortedWait, waitError } from "../wait.js";
import { type AppTimer, timersSetDuring } from "./app-timers.js";
import { GlobalProcess } from "./global-process.js";
import { MemoryTerminal, type Terminal } from "./memory-terminal.js";

/** React takes a turn to render and another for its effects, which may set state again. */
const QUIET_TURNS = 4;
const MAX_TURNS = 100;
/** Ink's Escape timer takes 20 ms. One that waits for a second press takes longer than this. */
const LONGEST_ESCAPE_TIMER = 200;
/** Few repaints after a resize are put off for longer. */
const LONGEST_REPAINT_TIMER = 550;
const TIMER_LOOK_INTERVAL = 5;
/** What `setRawMode` turns off. */
const RAW_MODE = ["-icanon", "-echo", "-isig", "-icrnl"];

/** An app in this process, on streams that stand in for a TTY. */
export class MemoryTransport implements Transport {
  readonly #state: SessionState;
  readonly #environment: () => Terminal["env"];
  #terminal: MemoryTerminal | undefined;
  #global: GlobalProcess | undefined;
  #starting = false;
  #running = 0;
  #nextInputAt = 0;
  /** Real timers that the app set for the last Escape, and for resizes. */
  #escapeTimers: AppTimer[] = [];
  #repaintTimers: AppTimer[] = [];
  #exit: ExitStatus | null = null;
  /** As it was before the first app, or `null` while there is none. */
  #exitCodeBefore: number | null = null;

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
    this.#exitCodeBefore ??= Number(process.exitCode ?? 0);
    this.#state.ending.wasRead = false;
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
      () => finish(this.#global ? 0 : this.#exitCode),
      () => {
        // Failures sees to it that the spec gets the error, which says more than the code.
        this.#state.ending.wasRead = true;
        finish(1);
      },
    );
    // Inquirer and others put methods on the promise that they return.
    return Object.assign(failures.watchApp(result), { ...result });
  }

  /** As `attach`, and the app has the process's own streams until the close. */
  attachGlobal<Result>(app: (terminal: Terminal) => Result, launch: Launch): Result {
    this.#global ??= new GlobalProcess(this.#state, this.terminal.streams, launch);
    const global = this.#global;
    return this.attach(() => global.run(app));
  }

  ready(): Promise<void> | undefined {
    if (this.#escapeTimers.length > 0 || now() < this.#nextInputAt) return this.#pause();
    // Prompts discard the keys that come before their first paint.
    return this.#starting ? this.step() : undefined;
  }

  async send(bytes: Uint8Array, { keyDelay = 0, escapeDelay }: Delays = {}): Promise<void> {
    const loneEscape = isLoneEscape(bytes);
    const escapeEndsAt = loneEscape ? now() + (escapeDelay ?? 0) : 0;
    if (loneEscape) await this.#sendEscape(bytes, escapeDelay);
    else {
      this.terminal.receive(bytes);
      await this.step();
    }
    this.#nextInputAt = Math.max(keyDelay && now() + keyDelay, escapeEndsAt);
    this.#state.failures.throwUnseen("listener");
  }

  reply(bytes: Uint8Array): void {
    // Not inside the write that asked, since the app may start to listen only after it.
    void Promise.resolve().then(() => this.terminal.deliver(bytes));
  }

  async resize(): Promise<void> {
    const timers = await timersSetDuring(() => {
      this.#terminal?.resized();
      return this.step();
    });
    // Fake timers are for the spec to advance.
    this.#repaintTimers = [...this.#repaintTimers, ...timers].filter(
      (timer) => timer.pending() && !timer.fire && timer.length <= LONGEST_REPAINT_TIMER,
    );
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
    await this.#outlast([...this.#escapeTimers, ...this.#repaintTimers.splice(0)], signal);
    const end = now() + deadline;
    const condition = { expected: "the app to stop writing" };
    for (let before = -1; before !== state.live.writes; ) {
      if (signal?.aborted) throw abortedWait(state, condition, signal.reason);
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

  timers(): null {
    return null;
  }

  exitStatus(): ExitStatus | null {
    if (this.#global) return this.#global.tellStatus();
    if (this.#running > 0) return null;
    if (this.#exit) return this.#exit;
    throw new Error(
      "Nothing can exit: attach an app that returns a promise, or open the session with a command",
    );
  }

  peekExit(): ExitStatus | null {
    if (this.#global) return this.#global.status;
    return this.#running > 0 ? null : this.#exit;
  }

  pendingFailure(): string | undefined {
    const code = this.#exitCode;
    // An app that has failed in its own way, or whose code is this one, is judged by that.
    const unreported = code !== 0 && !this.#state.live.exit && !this.peekExit()?.code;
    return unreported ? `set process.exitCode to ${code}` : undefined;
  }

  get ownsTerminal(): boolean {
    return this.#global !== undefined;
  }

  async hasUnreadKeys(): Promise<boolean> {
    return this.#exitCodeBefore !== null && this.terminal.hasUnreadKeys;
  }

  settingsLeft(): string[] {
    return this.#terminal?.stdin.isRaw ? RAW_MODE : [];
  }

  whyRunning(): string {
    return this.#global?.whyRunning ?? "";
  }

  close(): Promise<void> | undefined {
    if (!this.#terminal) return undefined;
    this.#terminal.deliver(null);
    // An app may exit when its input ends, and must still have our exit then.
    if (this.#global) return this.step().then(this.#global.release);
    // Lets the streams run their callbacks, which would otherwise pile up in a loop of sessions.
    return scheduler.yield();
  }

  /** What an app has put in `process.exitCode`. */
  get #exitCode(): number {
    if (this.#global) return this.#global.exitCode;
    const code = Number(process.exitCode ?? 0);
    return code === (this.#exitCodeBefore ?? code) ? 0 : code & 0xff;
  }

  /** An app tells Escape from the start of a sequence by a timer, which must run before the next key. */
  async #sendEscape(bytes: Uint8Array, escapeDelay: number | undefined): Promise<void> {
    const { writes } = this.#state.live;
    const set = await timersSetDuring(async () => {
      this.terminal.receive(bytes);
      await turn();
      this.terminal.stdin.releaseEscape();
      await this.step();
    });
    const timers = set.filter(({ length }) => length <= (escapeDelay ?? LONGEST_ESCAPE_TIMER));
    if (timers.length === 0) return;
    if (this.#state.live.writes !== writes) {
      // It has probably taken the key, and the spec should get to see what it painted.
      this.#escapeTimers = timers.filter(({ fire }) => !fire);
      return;
    }
    for (const timer of timers.sort((a, b) => a.length - b.length))
      if (timer.pending()) timer.fire?.();
    await this.#outlast(timers);
    await this.step();
  }

  async #pause(): Promise<void> {
    const state = this.#state;
    await this.#outlast(this.#escapeTimers.splice(0));
    while (now() < this.#nextInputAt && !state.closed)
      await state.live.nextChange(this.#nextInputAt - now());
    await this.step();
  }

  /** Node runs timers in the order of their ends, so those are through once one of ours is. */
  async #outlast(timers: AppTimer[], signal?: AbortSignal): Promise<void> {
    const pending = (): AppTimer[] => timers.filter((timer) => timer.pending());
    if (pending().length === 0) return;
    // A timer that is refreshed again and again is pending for ever.
    let overdue = false;
    const cancel = after(Math.max(...pending().map(({ length }) => length)) + 1, () => {
      overdue = true;
    });
    while (pending().length > 0 && !overdue && !this.#state.closed && !signal?.aborted)
      await this.#state.live.nextChange(TIMER_LOOK_INTERVAL);
    cancel();
  }
}
