import { syncBuiltinESMExports } from "node:module";
import { constants } from "node:os";
import { isMainThread } from "node:worker_threads";
import { checkBoolean, checkOptionNames, wrongArgument } from "../../model/index.js";
import type { ExitStatus } from "../../pty/index.js";
import type { Environment } from "../environment.js";
import { describeExit } from "../report.js";
import type { SessionState } from "../state.js";
import { AppContext } from "./app-context.js";
import { AppListeners } from "./app-listeners.js";
import { TAKEN } from "./color.js";
import { routeConsole } from "./console-routes.js";
import { AppExit, divertKeptExits, hideUncaughtExits } from "./global-exit.js";
import { hostProcess } from "./host-process.js";
import { shutOutLateApps } from "./late-app.js";
import type { Terminal } from "./memory-terminal.js";
import { replaceProperty } from "./replace-property.js";

export interface AttachOptions {
  /** Gives the app the process's streams, `console` and `exit` until the session closes. */
  global?: boolean;
}

export function checkAttachArguments(app: unknown, options: AttachOptions): void {
  if (typeof app !== "function") throw wrongArgument("The app", "a function that starts it", app);
  checkOptionNames("attach", options, ["global"]);
  checkBoolean("global", options.global);
}

/** They describe where the test runs, and make a library paint as it would not on a terminal. */
const HIDDEN_VARIABLES = [
  "CI",
  "CONTINUOUS_INTEGRATION",
  "NO_COLOR",
  "FORCE_COLOR",
  "COLUMNS",
  "LINES",
];
/** With no listener, these leave a Node process alive. */
const SURVIVED = /^SIG(WINCH|CHLD|URG|INFO|CONT|STOP|TSTP|TTIN|TTOU|PIPE|XFSZ|USR1)$/;

function setVariables(env: NodeJS.ProcessEnv, variables: Environment): () => void {
  const own = { ...env };
  const before = Object.keys(variables).map((name) => [name, own[name]] as const);
  const set = (entries: Iterable<readonly [string, string | undefined]>): void => {
    for (const [name, value] of entries) {
      if (value === undefined) delete env[name];
      else env[name] = value;
    }
  };
  set(Object.entries(variables));
  return () => set(before);
}

/** Lends this process to one session's app, as if the app had it to itself. */
export class GlobalProcess {
  readonly #state: SessionState;
  readonly #context: AppContext;
  readonly #listeners: AppListeners;
  readonly #terminal: Terminal;
  readonly #restores: (() => void)[] = [];
  /** What the app has put in `process.exitCode`. */
  #exitCode = 0;
  #returned: ExitStatus | null = null;
  /** The end that the spec was last told of. */
  #told: ExitStatus | null = null;
  #returnedNoPromise = false;

  constructor(
    state: SessionState,
    terminal: Terminal,
    launch: { variables: Environment; cwd: string | undefined },
  ) {
    if (TAKEN in process) {
      throw new Error(
        "Another session has this process's streams. Close it before attaching with " +
          "{ global: true } again, and do not run such tests concurrently.",
      );
    }
    if (launch.cwd && !isMainThread) {
      throw new Error(
        "A worker thread cannot change its directory to the workspace. Run this test in a " +
          'process, as vitest does with pool: "forks".',
      );
    }
    this.#state = state;
    this.#terminal = terminal;
    // It never ends, so that what the app leaves running is still known as the app's.
    this.#context = new AppContext(terminal);
    this.#listeners = new AppListeners(this.#context);
    this.#restores.push(() => this.#listeners.end());
    shutOutLateApps();
    if (launch.cwd) {
      const before = process.cwd();
      process.chdir(launch.cwd);
      this.#restores.push(() => process.chdir(before));
    }
    const hidden = Object.fromEntries(HIDDEN_VARIABLES.map((name) => [name, undefined]));
    for (const env of new Set([process.env, hostProcess().env])) {
      this.#restores.push(setVariables(env, { ...hidden, ...launch.variables }));
    }
    this.#takeStreams();
    this.#takeExit();
    // Again, for what has just taken their place.
    shutOutLateApps();
    state.observers.add({ closing: () => this.#failIfEndChanged() });
    syncBuiltinESMExports();
  }

  /** How the app ended, or `null` while it runs. */
  tellStatus(): ExitStatus | null {
    this.#told = this.status;
    return this.#told;
  }

  get status(): ExitStatus | null {
    return this.#state.live.exit ?? this.#returned;
  }

  /** What the app has put in `process.exitCode` so far. */
  get exitCode(): number {
    return Number(process.exitCode ?? this.#exitCode) & 0xff;
  }

  get whyRunning(): string {
    return this.#returnedNoPromise
      ? "The app returned no promise, so only process.exit() ends it. Make it an async function."
      : "";
  }

  /** An app that exits gives `undefined`, in place of its result or of its promise's. */
  run<Result>(app: (terminal: Terminal) => Result): Result {
    const unlessExited = (error: unknown): undefined => {
      if (!this.#state.live.exit) throw error;
    };
    if (this.#state.live.exit) throw new Error("This session's app has exited. Open another.");
    this.#failIfEndChanged();
    this.#returned = null;
    this.#told = null;
    try {
      const result = this.#context.run(() => app(this.#terminal));
      this.#returnedNoPromise = typeof (result as PromiseLike<unknown> | null)?.then !== "function";
      if (this.#returnedNoPromise) return result;
      const promise = Promise.resolve(result);
      const returned = (code: number): void => {
        this.#returned = { code: this.#exiting(code), signal: null };
      };
      promise.then(
        () => returned(this.#takeExitCode()),
        () => returned(this.#takeExitCode() || 1),
      );
      return Object.assign(promise.catch(unlessExited), { ...result });
    } catch (error) {
      return unlessExited(error) as Result;
    } finally {
      this.#takeExitCode();
    }
  }

  /** Sends a signal from outside the app. Says whether it was heard, or ended the app. */
  signal(name: NodeJS.Signals): boolean {
    if (this.#state.live.exit) return true;
    try {
      return this.#raise(name);
    } catch (error) {
      if (!this.#state.live.exit) this.#state.failures.appThrew(error);
      return true;
    }
  }

  readonly release = (): void => {
    this.#context.closedWhile = this.#state.live.exit ? "exited" : "running";
    for (const restore of this.#restores.splice(0).reverse()) restore();
    syncBuiltinESMExports();
  };

  /** Work that the app did not await can fail after its promise has been taken for its end. */
  #failIfEndChanged(): void {
    const told = this.#told;
    if (!told) return;
    // process.exitCode is only read, since a 1 there may be node:test's own report of a failure.
    const code = Number(process.exitCode ?? told.code) & 0xff;
    const status = this.#state.live.exit ?? { code, signal: null };
    if (describeExit(status) === describeExit(told)) return;
    this.#state.failures.appMisled(
      `The spec was told that the app ${describeExit(told)}, when its promise settled, but it ` +
        `went on and ${describeExit(status)}. Return a promise that covers all of its work.`,
    );
  }

  #takeStreams(): void {
    const terminal = this.#terminal;
    for (const name of ["stdout", "stderr"] as const) {
      // A module may have kept the real stream since its import, and so has the runner's reporter.
      const real = process[name];
      const { write } = real;
      const routed = (...args: Parameters<typeof write>): boolean =>
        AppContext.current ? terminal[name].write(...args) : write.apply(real, args);
      this.#restores.push(replaceProperty(real, "write", routed));
    }
    for (const name of ["stdin", "stdout", "stderr"] as const) {
      this.#restores.push(replaceProperty(process, name, terminal[name]));
    }
    this.#restores.push(routeConsole(terminal));
    Reflect.set(process, TAKEN, true);
    this.#restores.push(() => Reflect.deleteProperty(process, TAKEN));
  }

  #takeExit(): void {
    const { kill, exitCode } = process;
    const signals = Object.keys(constants.signals) as NodeJS.Signals[];
    const appExit = (code?: number | string | null): never =>
      this.#end({ code: this.#exiting(Number(code ?? this.#takeExitCode()) & 0xff), signal: null });
    // Prompts and spinners answer Ctrl+C by signalling their own process.
    const appKill = (pid: number, given: string | number = "SIGTERM"): true => {
      const signal = signals.find((name) => name === given || constants.signals[name] === given);
      if (pid !== process.pid || !signal) return kill.call(process, pid, given);
      this.#raise(signal);
      return true;
    };
    process.exitCode = undefined;
    process.on("exit", this.release);
    this.#restores.push(
      replaceProperty(process, "exit", appExit),
      replaceProperty(process, "kill", appKill),
      divertKeptExits(() => AppContext.current === this.#context, appExit),
      () => {
        process.off("exit", this.release);
        // node:test reports a failure by setting 1, which must never be undone.
        if (process.exitCode !== 1) process.exitCode = exitCode;
      },
    );
  }

  #raise(signal: NodeJS.Signals): boolean {
    if (signal !== "SIGKILL" && this.#listeners.emit(signal, signal, constants.signals[signal]))
      return true;
    return SURVIVED.test(signal) ? false : this.#end({ code: null, signal });
  }

  /** Runs the app's `exit` listeners, which may change the code. */
  #exiting(code: number): number {
    if (this.#state.live.exit || this.#restores.length === 0) return code;
    this.#takeExitCode();
    this.#exitCode = code;
    try {
      this.#listeners.emitOnce("exit", code);
    } catch (error) {
      if (!this.#state.live.exit) this.#state.failures.appThrew(error);
    }
    return this.#takeExitCode();
  }

  #takeExitCode(): number {
    if (this.#restores.length > 0 && process.exitCode !== undefined) {
      this.#exitCode = Number(process.exitCode) & 0xff;
      process.exitCode = undefined;
    }
    return this.#exitCode;
  }

  #end(status: ExitStatus): never {
    hideUncaughtExits();
    this.#takeExitCode();
    // An app that catches the first exit and exits again would really have ended at the first.
    if (!this.#state.live.exit) this.#state.live.exited(status);
    throw new AppExit();
  }
}
