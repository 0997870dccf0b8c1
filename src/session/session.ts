import type { Leftover, Problem } from "../checks/index.js";
import { type Capabilities, Emulator, probeCapabilities } from "../emulator/index.js";
import type { InputEvent } from "../emulator/input-events.js";
import { defined } from "../files/unless.js";
import { LiveTerminal } from "../live/index.js";
import {
  checkOptional,
  currentGrid,
  Locator,
  type Pattern,
  type RegionOptions,
  type Screen,
  type Snapshot,
} from "../model/index.js";
import { GOALS } from "../pacing/index.js";
import { childEnvironment, type ExitStatus, type LineMode, type Reading } from "../pty/index.js";
import { harmlessVariables } from "../sandbox/index.js";
import { ownSecrets, type Secrets } from "../secrets/index.js";
import type { ThemeSource } from "../theme/index.js";
import { TrackedScreen } from "../tracking/index.js";
import { type Action, type TypeOptions, typeAction } from "./actions.js";
import { takeLeftovers } from "./checked-program.js";
import { PtyTransport } from "./child/pty-transport.js";
import { noteRandomPath } from "./child/random-path.js";
import { type CommandResult, Shell } from "./child/shell.js";
import type { WaitTarget } from "./conditions.js";
import type { Delays } from "./delays.js";
import { Echoes } from "./echo/echoes.js";
import type { Environment } from "./environment.js";
import { type CallSite, callSite, Timeout } from "./errors.js";
import type { Feed } from "./feed.js";
import type {
  ClickOptions,
  DragOptions,
  HoverOptions,
  ScrollDirection,
  ScrollOptions,
} from "./input/mouse-actions.js";
import { Launch } from "./launch.js";
import { type AttachOptions, checkAttachArguments } from "./memory/global-process.js";
import type { Terminal } from "./memory/memory-terminal.js";
import { MemoryTransport } from "./memory/memory-transport.js";
import type { SessionAction, SessionObserver } from "./observer.js";
import { announced } from "./opening.js";
import { checkSessionOptions, type SessionOptions, type WaitOptions } from "./options.js";
import { OutputHistory } from "./output-history.js";
import { Performer } from "./performer.js";
import type { ReactionOptions } from "./reactions.js";
import { Recorder } from "./recorder.js";
import { LateReplies } from "./replies.js";
import { describeSession, lastInputs } from "./report.js";
import { SessionChecks } from "./session-checks.js";
import { SessionState } from "./state.js";
import type { MouseTarget } from "./targets.js";
import { SessionTranscript, type TranscriptText } from "./transcript.js";
import { type Condition, checkDeadline, type Expectation, waitError } from "./wait.js";

const MEMORY_DEADLINE = 2000;
const CHILD_DEADLINE = 5000;

type Method = (...args: never[]) => unknown;

type OpenListener = (session: Session, options: SessionOptions) => void;

/** @internal */
interface Starting {
  /** Stops the setup. */
  signal?: AbortSignal;
  closesItself?: boolean;
  /** Runs each part of the start that reads this process's variables. */
  around?<Result>(work: () => Result): Result;
  /** Gets the program's directory once that is set up, before the program starts. */
  look?(directory: string): void;
}

// Shared between copies of the package: Jest requires a setup file that a spec's ES module imports.
const OPEN_LISTENERS = Symbol.for("ghostspec.openListeners");
const shared = globalThis as { [OPEN_LISTENERS]?: Map<string, OpenListener> };
shared[OPEN_LISTENERS] ??= new Map();

/** Each is called with a new session. They have names, so that a module run twice listens once. */
export const openListeners = shared[OPEN_LISTENERS];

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
  /** @internal What must not be written anywhere. */
  readonly secrets: Secrets;
  /** @internal */
  readonly history: OutputHistory;
  /** @internal The option, as it was given. */
  readonly environment: Environment;
  /** @internal */
  readonly checks: SessionChecks;
  readonly #state: SessionState;
  readonly #transport: MemoryTransport | PtyTransport;
  readonly #performer: Performer;
  readonly #launch: Launch;
  readonly #transcript: SessionTranscript;
  readonly #tracked: TrackedScreen | null;
  #capabilities: Capabilities | undefined;
  #closing: Promise<void> | undefined;

  /** Runs `fn`, closes the session however `fn` ends, and resolves to its result. */
  static open<Result>(
    options: SessionOptions,
    fn: (session: Session) => Result,
  ): Promise<Awaited<Result>>;
  /** Returns the session, to `close()` or to hold with `await using`. */
  static open(options?: SessionOptions): Session;
  static open(options: SessionOptions = {}, fn?: (session: Session) => unknown): unknown {
    checkOptional("The second argument of Session.open", fn, "function");
    return fn ? Session.#run(options, fn, callSite(Session.open)) : new Session(options);
  }

  static async #run(
    options: SessionOptions,
    fn: (session: Session) => unknown,
    site: CallSite,
  ): Promise<unknown> {
    const session = options?.setup
      ? await announced(Session.start(options, { closesItself: true }))
      : new Session(options, true);
    let result: unknown;
    try {
      result = await fn(session);
    } catch (error) {
      await session.abort();
      throw session.secrets.maskError(session.#state.failures.explain(error));
    }
    await session.#close(site);
    return result;
  }

  /** @internal As `open`, but the setup runs without holding up the event loop. */
  static async start(
    options: SessionOptions,
    { signal, closesItself = false, around = (work) => work(), look }: Starting = {},
  ): Promise<Session> {
    checkSessionOptions(options);
    const launch = around(() => new Launch(options));
    try {
      await launch.outside.awaitSetup(signal);
      // The constructor reports a setup that failed, since it knows the secrets to mask.
      look?.(launch.cwd ?? process.cwd());
      return around(() => new Session(options, closesItself, launch));
    } catch (error) {
      launch.cleanUp();
      throw error;
    }
  }

  private constructor(options: SessionOptions, closesItself = false, launch?: Launch) {
    checkSessionOptions(options);
    const { columns, rows, scrollback, theme, capabilities, keyboard } = options;
    const { shell, stdin, stdout, stderr } = options;
    const command = shell ? [shell] : options.command;
    const onReply = (bytes: Uint8Array): void => {
      const send = (): void => this.#transport.reply(bytes);
      // A report of a new size or theme answers no query.
      if (this.live.writing) this.#state.replies.add(send);
      else send();
    };
    this.emulator = new Emulator({
      columns,
      rows,
      scrollback,
      theme,
      capabilities,
      keyboard,
      onReply,
    });
    this.screen = this.emulator.screen;
    this.#tracked = options.track ? new TrackedScreen(this.emulator) : null;
    this.probed = capabilities === undefined;
    this.#capabilities = capabilities;
    const deadline = options.deadline ?? (command ? CHILD_DEADLINE : MEMORY_DEADLINE);
    this.live = new LiveTerminal(this.emulator, () => this.#transport.pacer.flushAndSeeIfIdle());
    this.closesItself = closesItself;
    const state = new SessionState(this.live, command ?? null, deadline);
    this.#state = state;
    state.replies = new LateReplies(options.replyDelay);
    this.secrets = state.secrets;
    state.lineMode = () => this.lineMode();
    // A child has the variables of this moment. In memory, copying them would slow every start.
    if (command) this.secrets.addVariables({ ...process.env });
    this.secrets.addVariables(options.environment ?? {});
    this.#transcript = new SessionTranscript(this.live, capabilities);
    this.environment = { ...options.environment };
    this.history = new OutputHistory(options);
    this.observe(this.history);
    this.live.subscribe(new Echoes(this.emulator, () => this.lineMode()));
    try {
      launch ??= new Launch(options);
      launch.outside.finishSetup();
      const { command, cwd, variables, sandbox } = launch;
      this.#transport = command
        ? new PtyTransport(state, {
            command,
            cwd,
            stdin,
            stdout,
            stderr,
            sandbox,
            env: childEnvironment(
              sandbox ? harmlessVariables(process.env) : process.env,
              variables,
            ),
          })
        : new MemoryTransport(state, () => Object.freeze(defined(variables)));
    } catch (error) {
      launch?.cleanUp();
      this.emulator.close();
      throw this.secrets.maskError(error);
    }
    this.#launch = launch;
    const { workspace } = launch;
    for (const warning of workspace?.warnings ?? []) state.warn(warning);
    if (workspace) noteRandomPath(this.screen, () => workspace.randomPart);
    if (stderr) state.pipedStderr = () => this.stderr;
    const marked = launch.shellId ? new Shell(state, launch.shellId, capabilities) : undefined;
    this.#performer = new Performer(state, this.#transport, options, launch.outside, marked);
    this.checks = new SessionChecks(state, this.#transport, options, () =>
      this.finishReacting({ goal: GOALS.reactedBriefly }),
    );
    try {
      // After the spawn, so that a command which cannot run leaves an earlier recording alone.
      this.recorder = options.record
        ? new Recorder(options.record, state, { ...options, command })
        : undefined;
    } catch (error) {
      void this.abort();
      throw error;
    }
    if (this.recorder) this.observe(this.recorder);
    for (const listener of openListeners.values()) listener(this, { ...options, command });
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
    return this.#state.warnings.map((warning) => this.secrets.mask(warning));
  }

  /** Row ids, evictions and bursts of this session's screen. */
  get tracked(): TrackedScreen {
    if (this.#tracked) return this.#tracked;
    throw new Error("session.tracked needs a session that was opened with { track: true }");
  }

  get feed(): Feed {
    return this.#state.feed;
  }

  /** The text that the program has left on the primary screen, scrolled or not. */
  get transcript(): string {
    return this.#transcript.text;
  }

  /** The path of the temporary working directory. */
  get workspace(): string {
    if (this.#launch.workspace) return this.#launch.workspace.path;
    throw new Error("session.workspace needs a session that was opened with { workspace: {} }");
  }

  /** The streams of a session in memory. */
  get terminal(): Terminal {
    return this.#memory("terminal").terminal.streams;
  }

  /** The process id of the command. */
  get pid(): number {
    return this.#child("pid").child.pid;
  }

  /** What the command has written to its standard error, with `stderr: "pipe"`. */
  get stderr(): string {
    return this.#piped("stderr");
  }

  /** What the command has written to its standard output, with `stdout: "pipe"`. */
  get stdout(): string {
    return this.#piped("stdout");
  }

  /** Where the text shows. A space in it also matches a line break that the program made. */
  getByText(text: Pattern, ...rest: never[]): Locator {
    return this.#wholeScreen.getByText(text, ...rest);
  }

  /** The text of each hyperlink (OSC 8) to this address. */
  getByLink(url: Pattern): Locator {
    return this.#wholeScreen.getByLink(url);
  }

  /** The inside of each frame of box characters, or of those with this text in their title. */
  pane(title?: Pattern, ...rest: never[]): Locator {
    return this.#wholeScreen.pane(title, ...rest);
  }

  /** A rectangle of the screen. What is left out runs to its edge. */
  region(region: RegionOptions): Locator {
    return this.#wholeScreen.region(region);
  }

  /** Calls `app` with the terminal, and returns what it returns. Its errors fail the spec. */
  attach<Result>(app: (terminal: Terminal) => Result, options: AttachOptions = {}): Result {
    checkAttachArguments(app, options);
    const transport = this.#memory("attach");
    return options.global ? transport.attachGlobal(app, this.#launch) : transport.attach(app);
  }

  /** Types text, a key for each character. A newline is Enter. */
  type(text: string, options?: TypeOptions): Promise<void> {
    return this.#call(this.type, typeAction(text, options));
  }

  /** Presses keys by name: `"Enter"`, `"Ctrl+c"`, `"Shift+Tab"`. */
  press(...keys: string[]): Promise<void>;
  /** The same, with pauses of this call's own. */
  press(...keysAndOptions: [...keys: string[], options: Delays]): Promise<void>;
  press(...args: (string | Delays)[]): Promise<void> {
    const last = args.at(-1);
    const hasOptions = args.length > 1 && typeof last === "object" && !Array.isArray(last);
    const options = hasOptions ? (args.pop() as Delays) : undefined;
    return this.#call(this.press, { type: "press", keys: args as string[], options });
  }

  /** Holds a key, or a modifier such as `"Shift"`, down. For one that is down already, it repeats. */
  keyDown(key: string): Promise<void> {
    return this.#call(this.keyDown, { type: "keyDown", key });
  }

  keyUp(key: string): Promise<void> {
    return this.#call(this.keyUp, { type: "keyUp", key });
  }

  /** Sends bytes as they are, in one chunk. */
  bytes(data: string | Uint8Array): Promise<void> {
    // A copy, since the caller may reuse its buffer before this input has its turn.
    const copy = ArrayBuffer.isView(data) ? Buffer.from(data) : data;
    return this.#call(this.bytes, { type: "bytes", data: copy });
  }

  /** Pastes text, bracketed if the program asked for that. */
  paste(text: string): Promise<void> {
    return this.#call(this.paste, { type: "paste", text });
  }

  /** Clicks a cell, or the first cell of some text once it shows. */
  click(target: MouseTarget, options: ClickOptions = {}): Promise<void> {
    return this.#call(this.click, { type: "click", target, options });
  }

  /** Moves the pointer there, for a program that follows it (mode 1003). */
  hover(target: MouseTarget, options: HoverOptions = {}): Promise<void> {
    return this.#call(this.hover, { type: "hover", target, options });
  }

  drag(from: MouseTarget, to: MouseTarget, options: DragOptions = {}): Promise<void> {
    return this.#call(this.drag, { type: "drag", from, to, options });
  }

  scroll(direction: ScrollDirection, options: ScrollOptions = {}): Promise<void> {
    return this.#call(this.scroll, { type: "scroll", direction, options });
  }

  focus(): Promise<void> {
    return this.#call(this.focus, { type: "focus" });
  }

  blur(): Promise<void> {
    return this.#call(this.blur, { type: "blur" });
  }

  /** Reflows the screen and tells the program. */
  resize(columns: number, rows: number): Promise<void> {
    return this.#call(this.resize, { type: "resize", columns, rows });
  }

  /** Changes the terminal's colours, and tells a program that has set mode 2031. */
  setTheme(theme: ThemeSource): Promise<void> {
    return this.#call(this.setTheme, { type: "setTheme", theme });
  }

  /** Enters a line in the shell, and waits for its end. Input that follows goes to the command. */
  run(line: string, options: WaitOptions = {}): Promise<CommandResult> {
    return this.#call(this.run, { type: "run", line, options });
  }

  /** Runs a line in bash, outside the terminal, once the program has reacted to the input so far. */
  exec(line: string, options: WaitOptions = {}): Promise<CommandResult> {
    return this.#call(this.exec, { type: "exec", line, options });
  }

  /** Sends a signal to the command, or to an app that has the process, now. */
  kill(signal: NodeJS.Signals = "SIGTERM"): void {
    this.#state.assertOpen();
    const transport = this.#transport;
    this.live.input();
    transport.announce();
    transport.kill(signal);
    this.#state.ending.signalsSent.add(signal);
  }

  /** Closes the terminal, as when its window is closed. The screen stays, and the exit can be awaited. */
  hangUp(): Promise<void> {
    return this.#call(this.hangUp, { type: "hangUp" });
  }

  /** Sends the queued input, and lets the program finish the work in hand. Nothing sleeps. */
  step(): Promise<void> {
    return this.#call(this.step, { type: "step" });
  }

  /** As `step`, and then until the program has stopped painting. */
  settle(options: WaitOptions = {}): Promise<void> {
    return this.#call(this.settle, { type: "settle", options });
  }

  /** Waits until the screen shows the text or the RegExp, or the function returns true. */
  waitFor(target: WaitTarget, options: WaitOptions = {}): Promise<void> {
    return this.#call(this.waitFor, { type: "waitFor", target, options });
  }

  /** Waits until the screen has not changed for this long. The deadline is on top of that. */
  waitForStable(milliseconds: number, options: WaitOptions = {}): Promise<void> {
    return this.#call(this.waitForStable, { type: "waitForStable", milliseconds, options });
  }

  /** Waits until the command has exited and all it wrote is on the screen, or the app's promise has settled. */
  waitForExit(options: WaitOptions = {}): Promise<ExitStatus> {
    return this.#call(this.waitForExit, { type: "waitForExit", options });
  }

  /** The input since the last call, decoded from its bytes as a program would. */
  events(): Promise<InputEvent[]> {
    return this.#call(this.events, { type: "events" });
  }

  /** The screen and its scrollback, as plain data. */
  snapshot(): Snapshot {
    this.#state.assertOpen();
    for (const observer of this.#state.observers) observer.snapshot?.();
    return ownSecrets(this.emulator.snapshot(), this.secrets);
  }

  /** What the checks have found so far, once the program has finished reacting. */
  problems(): Promise<Problem[]> {
    const site = callSite(this.problems);
    const step = { kind: "wait", type: "problems", label: "problems()", site } as const;
    return this.#performer.queue.wait(step, () => this.checks.problems());
  }

  /**
   * Runs the checks, ends the program and frees the terminal. Rejects with any error that the spec
   * has not seen, or else with the checks' problems.
   */
  close(): Promise<void> {
    return this.#close(callSite(this.close));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#close(callSite(this[Symbol.asyncDispose]));
  }

  /** @internal Does what the method of that name does. `site` is the line to blame. */
  perform(action: Action, site: CallSite = callSite(this.perform)): Promise<unknown> {
    return this.#performer.perform(action, site);
  }

  /** @internal Runs a matcher's wait after the queued input. */
  assertion<Result>(
    step: Omit<SessionAction, "kind">,
    run: () => Promise<Result>,
  ): Promise<Result> {
    return this.#performer.queue.wait({ kind: "assertion", ...step }, run);
  }

  /** @internal As `transcript`, but past the limit it says so and does not throw. */
  readTranscript(): TranscriptText {
    return this.#transcript.read();
  }

  /** @internal What the command has written to pipes, and so not to the screen. */
  pipedOutputs(): { name: string; text: string }[] {
    const child = this.#transport instanceof PtyTransport ? this.#transport.child : undefined;
    const texts = {
      "standard output": child?.piped("stdout"),
      "standard error": child?.piped("stderr"),
    };
    return Object.entries(texts).flatMap(([name, text]) => (text ? [{ name, text }] : []));
  }

  /** @internal The directory in which the program starts. */
  get directory(): string {
    return this.#launch.cwd ?? process.cwd();
  }

  /** @internal The child's command, or `null` in memory. */
  get command(): readonly string[] | null {
    return this.#state.command;
  }

  /** @internal Closes without the queued input and the checks, which have no spec left to serve. */
  abort(): Promise<void> {
    this.#state.closed = true;
    return this.close().catch(() => {});
  }

  /** @internal Returns the way to leave. */
  observe(observer: SessionObserver): () => void {
    return this.live.subscribe(observer);
  }

  /** @internal */
  warn(warning: string): void {
    this.#state.warn(warning);
  }

  /** @internal The screen, the modes, the last inputs and the hints. */
  report(sought?: Pattern): string {
    return this.secrets.mask(describeSession(this.#state, sought));
  }

  /** @internal As a report lists them. */
  lastInputs(): string[] {
    return lastInputs(this.#state).map((input) => this.secrets.mask(input));
  }

  /** @internal `ending` goes on from "Expected …", as in ", but it exited". */
  failure(condition: Expectation, ending: string): Error {
    return waitError(this.#state, condition, this.live.exit ? "exit" : "timeout", ending);
  }

  /** @internal What each wait in progress would say if it ended now for this reason. */
  describeWaits(reason: string): string[] {
    return Array.from(this.#state.waits, (explain) => this.secrets.mask(explain(reason)));
  }

  /** @internal Waits from now, whatever input is queued. */
  until(condition: Condition, options: WaitOptions = {}): Promise<void> {
    return this.#performer.until(condition, options);
  }

  /** @internal As `until`, for a check: one that the old screen would pass waits for the new one. */
  verify(condition: Condition, options: WaitOptions = {}): Promise<void> {
    return this.#performer.verify(condition, options);
  }

  /** @internal Waits from now until the program has finished reacting. False if it never rested. */
  finishReacting(options?: ReactionOptions): Promise<boolean> {
    return this.#performer.reactions.finish(options);
  }

  /** @internal A slower and surer `settle`, for a screen that is about to be stored. */
  finishPainting(): Promise<void> {
    return this.#performer.reactions.finishPainting();
  }

  /** @internal Whether the command's terminal edits lines and echoes; null if unknown. */
  lineMode(): LineMode | null {
    return this.#transport instanceof PtyTransport ? this.#transport.child.lineMode() : null;
  }

  /** @internal How the program ended, without that counting as read, and whether a command computes. */
  peek(): { exit: ExitStatus | null; busy: boolean } {
    const transport = this.#transport;
    return {
      exit: transport.peekExit(),
      get busy() {
        return transport instanceof PtyTransport && transport.child.idle() === false;
      },
    };
  }

  /** @internal Whether the command's foreground job waits for its terminal, and its process group. */
  foreground(): { reading: Reading; group: number | undefined } {
    const { child } = this.#child("foreground");
    return { reading: child.reading(), group: child.job?.group };
  }

  /** @internal */
  untilExit(options: WaitOptions): Promise<ExitStatus> {
    return this.#performer.untilExit(options);
  }

  /** @internal What a program that has ended did not put back. `restore` leaves it to the caller. */
  takeLeftovers(): Promise<Leftover[]> {
    return takeLeftovers(this.#state, this.#transport);
  }

  /** @internal The checks of the close, for a session that stays open. */
  async runChecks(site: CallSite): Promise<void> {
    await this.#performer.queue.drained();
    await this.checks.assertNone(site);
  }

  #close(site: CallSite): Promise<void> {
    if (this.#closing) return this.#closing.catch(() => {});
    this.#closing = this.#shutDown(site).catch((error) => {
      throw this.secrets.maskError(error);
    });
    return this.#closing;
  }

  async #shutDown(site: CallSite): Promise<void> {
    const state = this.#state;
    // Input that was not awaited is still sent, so that its errors are not lost.
    await this.#performer.queue.drained();
    const [checked] = await Promise.allSettled([this.checks.assertNone(site)]);
    for (const observer of state.observers) observer.closing?.();
    state.closed = true;
    state.replies.discard();
    state.live.notify();
    try {
      this.secrets.typing?.end();
      await this.#transport.close();
      await this.#launch.outside.end();
      for (const observer of state.observers) await observer.close?.();
    } finally {
      this.secrets.close();
      this.emulator.close();
      this.#transcript.end();
      this.#launch.cleanUp();
    }
    state.failures.throwUnseen();
    if (checked?.status === "rejected") throw checked.reason;
  }

  get #wholeScreen(): Locator {
    return Locator.on({
      grid: () => currentGrid(this.screen),
      owner: this,
      click: (target, options) => this.#call(target.click, { type: "click", target, options }),
      hover: (target, options) => this.#call(target.hover, { type: "hover", target, options }),
    });
  }

  #call<Result>(method: Method, action: Action): Promise<Result> {
    return this.#performer.perform(action, callSite(method)) as Promise<Result>;
  }

  #piped(name: "stdout" | "stderr"): string {
    const transport = this.#transport;
    const text = transport instanceof PtyTransport ? transport.child.piped(name) : undefined;
    if (text !== undefined) return text;
    throw new Error(`session.${name} needs a session that was opened with { ${name}: "pipe" }`);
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
