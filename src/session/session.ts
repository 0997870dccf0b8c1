import { Capabilities, Emulator, keysForText, probeCapabilities } from "../emulator/index.js";
import type { InputEvent } from "../emulator/input-events.js";
import { LiveTerminal } from "../live/index.js";
import { type Pattern, quote, type Screen, type Snapshot } from "../model/index.js";
import { childEnvironment, type ExitStatus } from "../pty/index.js";
import { TrackedScreen } from "../tracking/index.js";
import { ActionQueue } from "./action-queue.js";
import { PtyTransport } from "./child/pty-transport.js";
import { stableCondition, targetCondition, type WaitTarget } from "./conditions.js";
import { definedVariables, terminalVariables } from "./environment.js";
import { callSite, Timeout } from "./errors.js";
import type { Feed } from "./feed.js";
import { Inputs } from "./input/inputs.js";
import {
  type ClickOptions,
  type DragOptions,
  describeTarget,
  MouseActions,
  type MouseTarget,
  type ScrollDirection,
  type ScrollOptions,
} from "./input/mouse-actions.js";
import type { Terminal } from "./memory/memory-terminal.js";
import { MemoryTransport } from "./memory/memory-transport.js";
import type { SessionAction, SessionObserver } from "./observer.js";
import {
  checkSessionOptions,
  deadlineOf,
  type SessionOptions,
  type WaitOptions,
} from "./options.js";
import { Recorder } from "./recorder.js";
import { abbreviate, describeExit, describeSession, sessionError } from "./report.js";
import { SessionState } from "./state.js";
import { type Condition, checkDeadline, waitError, waitUntil } from "./wait.js";

const MEMORY_DEADLINE = 2000;
const CHILD_DEADLINE = 5000;

type Method = (...args: never[]) => unknown;

/** Each is called with a new session. They have names, so that a module run twice listens once. */
export const openListeners = new Map<string, (session: Session, options: SessionOptions) => void>();

const textLabel = (text: unknown): string => quote(abbreviate(String(text)));

function checkText(method: string, text: string): string {
  if (typeof text === "string") return text;
  throw new TypeError(`${method} takes a string, not ${text}`);
}

/** A terminal with a program in it: an app in this process, or a command on a pseudo-terminal. */
export class Session {
  /** What a wait throws when it misses its deadline. */
  static readonly Timeout = Timeout;

  readonly emulator: Emulator;
  /** Live: it always shows what was last written. */
  readonly screen: Screen;
  /** Whether `capabilities` come from asking the emulator, rather than from the options. */
  readonly probed: boolean;
  /** @internal */
  readonly live: LiveTerminal;
  /** @internal Opened with a function, at whose end it closes. */
  readonly closesItself: boolean;
  /** @internal */
  readonly recorder: Recorder | undefined;
  readonly #state: SessionState;
  readonly #transport: MemoryTransport | PtyTransport;
  readonly #queue: ActionQueue;
  readonly #inputs: Inputs;
  readonly #tracked: TrackedScreen | null;
  #capabilities: Capabilities | undefined;
  #exitSeen: ExitStatus | undefined;
  #closing: Promise<void> | undefined;

  /** Runs `fn`, closes the session however `fn` ends, and resolves to its result. */
  static open<Result>(
    options: SessionOptions,
    fn: (session: Session) => Result,
  ): Promise<Awaited<Result>>;
  /** Returns the session, to `close()` or to hold with `await using`. */
  static open(options?: SessionOptions): Session;
  static open(options: SessionOptions = {}, fn?: (session: Session) => unknown): unknown {
    return fn ? Session.#run(options, fn) : new Session(options);
  }

  static async #run(options: SessionOptions, fn: (session: Session) => unknown): Promise<unknown> {
    const session = new Session(options, true);
    let result: unknown;
    try {
      result = await fn(session);
    } catch (error) {
      await session.abort();
      throw session.#state.failures.explain(error);
    }
    await session.close();
    return result;
  }

  private constructor(options: SessionOptions, closesItself = false) {
    checkSessionOptions(options);
    const { columns, rows, scrollback, theme, capabilities, command, cwd } = options;
    const onReply = (bytes: Uint8Array): void => this.#transport.reply(bytes);
    this.emulator = new Emulator({ columns, rows, scrollback, theme, capabilities, onReply });
    this.screen = this.emulator.screen;
    this.#tracked = options.track ? new TrackedScreen(this.emulator) : null;
    this.probed = capabilities === undefined;
    this.#capabilities = capabilities;
    const deadline = options.deadline ?? (command ? CHILD_DEADLINE : MEMORY_DEADLINE);
    this.live = new LiveTerminal(this.emulator, () => this.#transport.rests());
    this.closesItself = closesItself;
    const state = new SessionState(this.live, command ?? null, deadline);
    this.#state = state;
    try {
      const variables = terminalVariables(
        capabilities ?? Capabilities.GHOSTTY,
        options.environment ?? {},
      );
      this.#transport = command
        ? new PtyTransport(state, { command, cwd, env: childEnvironment(process.env, variables) })
        : new MemoryTransport(state, () => Object.freeze(definedVariables(variables)));
    } catch (error) {
      this.emulator.close();
      throw error;
    }
    this.#queue = new ActionQueue(state);
    this.#inputs = new Inputs(state, this.#transport);
    try {
      // After the spawn, so that a command which cannot run leaves an earlier recording alone.
      this.recorder = options.record ? new Recorder(options.record, state, options) : undefined;
    } catch (error) {
      this.close().catch(() => {});
      throw error;
    }
    if (this.recorder) this.observe(this.recorder);
    for (const listener of openListeners.values()) listener(this, options);
  }

  /** How long a wait may take, in real milliseconds. */
  get deadline(): number {
    return this.#state.deadline;
  }

  set deadline(milliseconds: number) {
    checkDeadline("deadline", milliseconds);
    this.#state.deadline = milliseconds;
  }

  get capabilities(): Capabilities {
    this.#capabilities ??= probeCapabilities();
    return this.#capabilities;
  }

  /** Things that went unlike on a real terminal, or that had no effect. Failures list them too. */
  get warnings(): string[] {
    return [...this.#state.warnings];
  }

  /** Row ids, evictions and bursts of this session's screen. */
  get tracked(): TrackedScreen {
    if (this.#tracked) return this.#tracked;
    throw new Error("session.tracked needs a session that was opened with { track: true }");
  }

  get feed(): Feed {
    return this.#state.feed;
  }

  /** The streams of a session in memory. */
  get terminal(): Terminal {
    return this.#memory("terminal").terminal.streams;
  }

  /** The process id of the command. */
  get pid(): number {
    return this.#child("pid").child.pid;
  }

  /** Calls `app` with the terminal, and returns what it returns. Its errors fail the spec. */
  attach<Result>(app: (terminal: Terminal) => Result): Result {
    return this.#memory("attach").attach(app);
  }

  /** Types text, a key for each character. A newline is Enter. */
  type(text: string): Promise<void> {
    return this.#input(this.type, `type(${textLabel(text)})`, () =>
      this.#inputs.keys(keysForText(checkText("type", text))),
    );
  }

  /** Presses keys by name: `"Enter"`, `"Ctrl+c"`, `"Shift+Tab"`. */
  press(...keys: string[]): Promise<void> {
    const label = `press(${abbreviate(keys.map(textLabel).join(", "), 100)})`;
    return this.#input(this.press, label, () => this.#inputs.keys(keys));
  }

  /** Sends bytes as they are, in one chunk. */
  bytes(data: string | Uint8Array): Promise<void> {
    const copy = ArrayBuffer.isView(data) ? Buffer.from(data) : undefined;
    return this.#input(
      this.bytes,
      `bytes(${copy ? `${copy.length} bytes` : textLabel(data)})`,
      () => this.#inputs.send(() => copy ?? Buffer.from(checkText("bytes", data as string))),
    );
  }

  /** Pastes text, bracketed if the program asked for that. */
  paste(text: string): Promise<void> {
    return this.#input(this.paste, `paste(${textLabel(text)})`, () =>
      this.#inputs.send(() => this.emulator.encodePaste(checkText("paste", text))),
    );
  }

  /** Clicks a cell, or the first cell of some text once it shows. */
  click(target: MouseTarget, options: ClickOptions = {}): Promise<void> {
    return this.#input(this.click, `click(${describeTarget(target)})`, () =>
      this.#mouse.click(target, options),
    );
  }

  drag(from: MouseTarget, to: MouseTarget, options: DragOptions = {}): Promise<void> {
    const label = `drag(${describeTarget(from)}, ${describeTarget(to)})`;
    return this.#input(this.drag, label, () => this.#mouse.drag(from, to, options));
  }

  scroll(direction: ScrollDirection, options: ScrollOptions = {}): Promise<void> {
    return this.#input(this.scroll, `scroll(${textLabel(direction)})`, () =>
      this.#mouse.scroll(direction, options),
    );
  }

  focus(): Promise<void> {
    return this.#input(this.focus, "focus()", () =>
      this.#inputs.send(() => this.emulator.encodeFocus(true)),
    );
  }

  blur(): Promise<void> {
    return this.#input(this.blur, "blur()", () =>
      this.#inputs.send(() => this.emulator.encodeFocus(false)),
    );
  }

  /** Reflows the screen and tells the program. */
  resize(columns: number, rows: number): Promise<void> {
    const action = this.#action("input", this.resize, `resize(${columns}, ${rows})`);
    return this.#queue.input(action, () => this.#inputs.resize(columns, rows));
  }

  /** Sends the command a signal, now. */
  kill(signal: NodeJS.Signals = "SIGTERM"): void {
    this.#child("kill").child.kill(signal);
  }

  /** Sends the queued input, and lets the program finish the work in hand. Nothing sleeps. */
  step(): Promise<void> {
    return this.#wait(this.step, "step()", async () => {
      await this.#transport.step();
      this.#state.failures.throwUnseen();
    });
  }

  /** As `step`, and then until the program has stopped painting. */
  settle(options: WaitOptions = {}): Promise<void> {
    return this.#wait(this.settle, "settle()", async () => {
      await this.#transport.settle(deadlineOf(options, this.deadline), options.signal);
      this.#state.failures.throwUnseen();
    });
  }

  /** Waits until the screen shows the text or the RegExp, or the function returns true. */
  waitFor(target: WaitTarget, options: WaitOptions = {}): Promise<void> {
    const label = `waitFor(${typeof target === "function" ? "a function" : quote(target)})`;
    return this.#wait(this.waitFor, label, () =>
      this.until(targetCondition(this.screen, target), options),
    );
  }

  /** Waits until the screen has not changed for this long. The deadline is on top of that. */
  waitForStable(milliseconds: number, options: WaitOptions = {}): Promise<void> {
    return this.#wait(this.waitForStable, `waitForStable(${milliseconds})`, () => {
      checkDeadline("The time to stay stable", milliseconds);
      const condition = stableCondition(this.#state, milliseconds, () => {
        this.live.rests();
        return true;
      });
      return waitUntil(
        this.#state,
        condition,
        milliseconds + deadlineOf(options, this.deadline),
        options.signal,
      );
    });
  }

  /** Waits until the command has exited and all it wrote is on the screen, or the app's promise has settled. */
  waitForExit(options: WaitOptions = {}): Promise<ExitStatus> {
    return this.#wait(this.waitForExit, "waitForExit()", () => this.untilExit(options));
  }

  /** The input since the last call, decoded from its bytes as a program would. */
  events(): Promise<InputEvent[]> {
    return this.#wait(this.events, "events()", async () => this.#state.inputs.takeEvents());
  }

  /** The screen and its scrollback, as plain data. */
  snapshot(): Snapshot {
    this.#state.assertOpen();
    for (const observer of this.#state.observers) observer.snapshot?.();
    return this.emulator.snapshot();
  }

  /** Ends the program and frees the terminal. Rejects with any error that the spec has not seen. */
  close(): Promise<void> {
    if (this.#closing) return this.#closing.catch(() => {});
    this.#closing = this.#shutDown();
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** @internal Runs a matcher's wait after the queued input. */
  assertion<Result>(
    type: string,
    label: string,
    site: SessionAction["site"],
    run: () => Promise<Result>,
  ): Promise<Result> {
    return this.#queue.wait({ kind: "assertion", type, label, site }, run);
  }

  /** @internal The child's command, or `null` in memory. */
  get command(): readonly string[] | null {
    return this.#state.command;
  }

  /** @internal Closes without sending the queued input, which has no spec left to serve. */
  abort(): Promise<void> {
    this.#state.closed = true;
    return this.close().catch(() => {});
  }

  /** @internal Returns the way to leave. */
  observe(observer: SessionObserver): () => void {
    const leave = this.live.subscribe(observer);
    this.#state.observers.add(observer);
    return () => {
      leave();
      this.#state.observers.delete(observer);
    };
  }

  /** @internal */
  warn(warning: string): void {
    this.#state.warn(warning);
  }

  /** @internal The screen, the modes, the last inputs and the hints. */
  report(sought?: Pattern): string {
    return describeSession(this.#state, sought);
  }

  /** @internal `ending` goes on from "Expected …", as in ", but it exited". */
  failure(condition: Omit<Condition, "holds">, ending: string): Error {
    return waitError(this.#state, condition, this.live.exit ? "exit" : "timeout", ending);
  }

  /** @internal What each wait in progress would say if it ended now for this reason. */
  describeWaits(reason: string): string[] {
    return Array.from(this.#state.waits, (explain) => explain(reason));
  }

  /** @internal Waits from now, whatever input is queued. */
  until(condition: Condition, options: WaitOptions = {}): Promise<void> {
    return waitUntil(this.#state, condition, deadlineOf(options, this.deadline), options.signal);
  }

  /** @internal */
  async untilExit(options: WaitOptions): Promise<ExitStatus> {
    const transport = this.#transport;
    const condition = {
      expected: "the program to exit",
      holds: () => transport.exitStatus() !== null,
    };
    await this.until(condition, options);
    this.#state.failures.throwUnseen();
    const status = transport.exitStatus() as ExitStatus;
    if (this.#state.command) this.#exitSeen = status;
    return { ...status };
  }

  async #shutDown(): Promise<void> {
    const state = this.#state;
    // Input that was not awaited is still sent, so that its errors are not lost.
    await this.#queue.drained();
    for (const observer of state.observers) observer.closing?.();
    state.closed = true;
    state.live.notify();
    try {
      await this.#transport.close();
      for (const observer of state.observers) await observer.close?.();
    } finally {
      this.emulator.close();
    }
    state.failures.throwUnseen();
  }

  get #mouse(): MouseActions {
    return new MouseActions(this.#state, this.#inputs);
  }

  #action(kind: SessionAction["kind"], method: Method, label: string): SessionAction {
    return { kind, type: method.name, label, site: callSite(method) };
  }

  #input(method: Method, label: string, run: () => Promise<void>): Promise<void> {
    return this.#queue.input(this.#action("input", method, label), () => {
      // Until the spec has seen the exit, refusing input would depend on a race.
      if (!this.#exitSeen) return run();
      throw sessionError(
        this.#state,
        `Cannot ${label}: the program ${describeExit(this.#exitSeen)}`,
      );
    });
  }

  #wait<Result>(method: Method, label: string, run: () => Promise<Result>): Promise<Result> {
    return this.#queue.wait(this.#action("wait", method, label), run);
  }

  #memory(member: string): MemoryTransport {
    this.#state.assertOpen();
    if (this.#transport instanceof MemoryTransport) return this.#transport;
    throw new Error(`session.${member} is for an app in memory, and this session runs a command`);
  }

  #child(member: string): PtyTransport {
    this.#state.assertOpen();
    if (this.#transport instanceof PtyTransport) return this.#transport;
    throw new Error(`session.${member} needs a session that was opened with a command`);
  }
}

export declare namespace Session {
  type Timeout = InstanceType<typeof Session.Timeout>;
}
