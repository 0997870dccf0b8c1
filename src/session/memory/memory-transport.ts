import { scheduler } from "node:timers/promises";
import { turn } from "../../live/clock.js";
import { isThenable } from "../../model/index.js";
import { DURATIONS, GOALS, kindOf, Pacer } from "../../pacing/index.js";
import { checkSignal, type ExitStatus } from "../../pty/index.js";
import type { Delays } from "../delays.js";
import type { Launch } from "../launch.js";
import type { SessionState } from "../state.js";
import type { Transport } from "../transport.js";
import { AppProbe } from "./app-probe.js";
import { AppTimers } from "./app-timers.js";
import { fakeTimersSetDuring } from "./fake-timers.js";
import { GlobalProcess } from "./global-process.js";
import { MemoryTerminal, type Terminal } from "./memory-terminal.js";

/** What `setRawMode` turns off. */
const RAW_MODE = ["-icanon", "-echo", "-isig", "-icrnl"];

/** An app in this process, on streams that stand in for a TTY. */
export class MemoryTransport implements Transport {
  readonly pacer: Pacer;
  readonly #state: SessionState;
  readonly #timers = new AppTimers();
  readonly #probe: AppProbe;
  readonly #environment: () => Terminal["env"];
  #terminal: MemoryTerminal | undefined;
  #global: GlobalProcess | undefined;
  #starting = false;
  #running = 0;
  #attached = false;
  #exit: ExitStatus | null = null;
  /** As it was before the first app, or `null` while there is none. */
  #exitCodeBefore: number | null = null;

  constructor(state: SessionState, environment: () => Terminal["env"]) {
    this.#state = state;
    this.#environment = environment;
    this.#probe = new AppProbe(state, this.#timers, () => this.#hasStarted());
    const pacer = new Pacer(this.#probe, state);
    this.pacer = pacer;
    state.live.subscribe({ output: () => pacer.sawOutput() });
  }

  get terminal(): MemoryTerminal {
    this.#timers.start();
    this.#terminal ??= new MemoryTerminal(
      this.#state,
      this.#environment(),
      (name) => this.#global?.signal(name) ?? false,
    );
    return this.#terminal;
  }

  attach<Result>(app: (terminal: Terminal) => Result): Result {
    const { failures } = this.#state;
    this.#exitCodeBefore ??= Number(process.exitCode ?? 0);
    this.#state.ending.wasRead = false;
    let result: Result;
    const { streams } = this.terminal;
    this.pacer.sawInput("start");
    try {
      result = this.#timers.run(() => app(streams));
    } catch (error) {
      throw failures.fromApp(error);
    }
    this.#starting = this.#attached = true;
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

  async ready(): Promise<void> {
    // Prompts discard the keys that come before their first paint.
    if (this.#starting) await this.step();
    await this.pacer.wait(GOALS.ready);
  }

  async send(bytes: Uint8Array, delays: Delays = {}): Promise<void> {
    const { terminal } = this;
    const kind = kindOf(bytes, () => false);
    if (kind !== "release") this.#timers.markInput();
    this.pacer.sawInput(kind, delays);
    await this.#deliver(() =>
      kind === "escape" ? this.#sendEscape(bytes, delays) : terminal.receive(bytes),
    );
  }

  announce(): void {
    this.#timers.markInput();
    this.pacer.sawInput("report");
  }

  reply(bytes: Uint8Array): void {
    // Not inside the write that asked, since the app may start to listen only after it.
    void Promise.resolve().then(() => this.#timers.run(() => this.terminal.deliver(bytes)));
  }

  resize(): Promise<void> {
    this.announce();
    return this.#deliver(() => this.#terminal?.resized());
  }

  hangUp(): Promise<void> {
    return this.#deliver(() => {
      this.terminal.deliver(null);
      this.#global?.signal("SIGHUP");
    });
  }

  kill(signal: NodeJS.Signals): void {
    const global = this.#global;
    if (!global) {
      throw new Error("session.kill needs a command, or an app attached with { global: true }");
    }
    checkSignal(signal);
    this.#timers.run(() => global.signal(signal));
  }

  async step(): Promise<void> {
    this.#starting = false;
    await this.#probe.runTurns();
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
    this.#timers.end();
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

  async #deliver(send: () => Promise<void> | void): Promise<void> {
    await this.#timers.whileDelivering(async () => {
      await this.#timers.run(send);
      await this.pacer.wait(GOALS.taken);
    });
    this.#state.failures.throwUnseen("listener");
  }

  /** An app tells Escape from the start of a sequence by a timer, which no fake clock would run. */
  async #sendEscape(bytes: Uint8Array, { escapeDelay }: Delays): Promise<void> {
    const { writes } = this.#state.live;
    const timers = await fakeTimersSetDuring(async () => {
      await this.terminal.receive(bytes);
      await turn();
      this.terminal.stdin.releaseEscape();
      await this.step();
    });
    // It has probably taken the key, and the spec should get to see what it painted.
    if (this.#state.live.writes !== writes) return;
    const longest = escapeDelay ?? DURATIONS.escapeTimerInMemory;
    for (const timer of timers) if (timer.length <= longest) timer.fire();
  }

  /** For an app that has printed nothing: it waits for a key, or has ended, or there is none. */
  #hasStarted(): boolean {
    const { stdin } = this.#terminal ?? {};
    const listens = ["data", "readable"].some((event) => stdin?.listenerCount(event));
    return listens || !this.#attached || (this.#running === 0 && this.#exit !== null);
  }
}
