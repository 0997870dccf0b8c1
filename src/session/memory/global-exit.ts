import { hostProcess } from "./host-process.js";

/** What `process.exit` throws in an app that has the process, since it must not return. */
export class AppExit extends Error {
  override readonly name = "AppExit";

  constructor() {
    super("The app has exited. This stops the code after its process.exit()");
  }
}

const UNCAUGHT = ["uncaughtException", "uncaughtExceptionMonitor", "unhandledRejection"];

let hidingEmit: unknown;

/**
 * An exit from a timer or a promise that nobody awaits is uncaught, and the test runner would fail
 * on it. This is never undone, since Node may report it after the close.
 */
export function hideUncaughtExits(): void {
  const host: NodeJS.EventEmitter = hostProcess();
  const { emit } = host;
  // Libraries such as signal-exit put their own in its place.
  if (emit === hidingEmit) return;
  host.emit = function (this: unknown, event: string, ...args: unknown[]): boolean {
    if (args[0] instanceof AppExit && UNCAUGHT.includes(event)) return true;
    return emit.call(this, event, ...args);
  };
  hidingEmit = host.emit;
}

/**
 * A module that kept the real `process.exit` when it was imported, as yargs does, would end the
 * tests. That function first emits `exit`, and a listener that throws stops it there.
 */
export function divertKeptExits(isApp: () => boolean, exit: (code: number) => never): () => void {
  const host = hostProcess();
  // Node emits the same event for an uncaught error, which must go on ending the process.
  let crashing = false;
  const onCrash = (): void => {
    crashing = true;
    queueMicrotask(() => {
      crashing = false;
    });
  };
  const onExit = (code: number): void => {
    if (crashing || !isApp()) return;
    host.exitCode = undefined;
    // While this is set, Node drops every process.nextTick.
    Reflect.set(host, "_exiting", false);
    exit(code);
  };
  host.on("uncaughtExceptionMonitor", onCrash).prependListener("exit", onExit);
  return () => void host.off("uncaughtExceptionMonitor", onCrash).off("exit", onExit);
}
