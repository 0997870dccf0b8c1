// Nothing can kill an app in memory, so its timers may run on after its session has closed. What they
// do must reach neither the real terminal, nor the next session, nor the real exit.
import { Console } from "node:console";
import { writeSync } from "node:fs";
import { AppContext } from "./app-context.js";
import { AppExit, divertKeptExits, hideUncaughtExits } from "./global-exit.js";
import { hostProcess, onceInProcess } from "./host-process.js";
import { replaceProperty } from "./replace-property.js";

const STDERR = 2;
const LATE_EXIT =
  "An app called process.exit() after its session closed. Wait for its exit before the session " +
  "ends, or run it as a command.";

const guards = onceInProcess("lateGuards", () => new WeakSet<object>());

const isLate = (): boolean => AppContext.current?.closedWhile !== undefined;

/** Has a late app call `instead`. The method stays so, and keeps its properties, as a spy needs. */
function guard(target: object, name: string, instead: (args: unknown[]) => unknown): void {
  const original: unknown = Reflect.get(target, name);
  if (typeof original !== "function" || guards.has(original)) return;
  const guarded = new Proxy(original, {
    apply: (method, self, args) => (isLate() ? instead(args) : Reflect.apply(method, self, args)),
  });
  guards.add(guarded);
  replaceProperty(target, name, guarded);
}

function dropWrite(args: unknown[]): true {
  const callback = args.at(-1);
  if (typeof callback === "function") process.nextTick(callback);
  return true;
}

/** A runner may take no notice of an error that comes between its tests. */
function failTheRun(): void {
  const host = hostProcess();
  const error = new Error(LATE_EXIT);
  AppContext.outside(() =>
    host.nextTick(() => {
      throw error;
    }),
  );
  onceInProcess("lateExit", () =>
    host.on("exit", (code) => {
      if (code !== 0) return;
      writeSync(STDERR, `${LATE_EXIT}\n`);
      host.exitCode = 1;
    }),
  );
}

/** The tests go on. Only the first exit counts, since a process would have ended there. */
function refuseExit(): never {
  const context = AppContext.current as AppContext;
  if (context.closedWhile === "running") failTheRun();
  context.closedWhile = "exited";
  hideUncaughtExits();
  throw new AppExit();
}

/** Guards the process's streams, console and exit as they are now. */
export function shutOutLateApps(): void {
  for (const stream of [process.stdout, process.stderr]) guard(stream, "write", dropWrite);
  for (const name of Object.keys(Console.prototype)) guard(console, name, () => {});
  guard(process, "exit", refuseExit);
  onceInProcess("keptLateExits", () => divertKeptExits(isLate, refuseExit));
}
