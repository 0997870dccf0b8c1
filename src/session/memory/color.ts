// Colour libraries ask `process.env` whether to paint, many of them once, when they are imported. So a
// runner's adapter answers for the developer's shell. The answer is inherited by the environment and
// is none of its own variables: a child process does not get it, and a spec that sets one overrides it.
import { createRequire } from "node:module";
import { join } from "node:path";
import { unlessThrown } from "../../files/unless.js";

/** On the process while an app has it, so that two copies of the package see each other. */
export const TAKEN = Symbol.for("ghostspec.globalProcess");

const SHELL_CHOICES = ["FORCE_COLOR", "NO_COLOR", "NODE_DISABLE_COLORS"];
const COLOR_QUESTIONS = ["node:internal/tty", "node:internal/util/colors"];
/** Enough to get past those. */
const CALLER_FRAMES = 4;

/** Whether Node asks for its own output, such as an assertion's message or a test report. */
function isAskedByNode(getter: () => unknown): boolean {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const holder: { stack?: NodeJS.CallSite[] } = {};
  Object.assign(Error, {
    prepareStackTrace: (_: Error, frames: NodeJS.CallSite[]) => frames,
    stackTraceLimit: CALLER_FRAMES,
  });
  Error.captureStackTrace(holder, getter);
  const files = Array.isArray(holder.stack) ? holder.stack.map((one) => one.getFileName()) : [];
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  const caller = files.find((file) => !COLOR_QUESTIONS.includes(file ?? ""));
  // `util.styleText` asks for the app.
  return !!caller?.startsWith("node:") && caller !== "node:util";
}

function inherit(env: NodeJS.ProcessEnv, name: string, get: () => string | undefined): void {
  Object.defineProperty(Object.getPrototypeOf(env), name, {
    get,
    set(value) {
      const own = { value, writable: true, enumerable: true, configurable: true };
      Object.defineProperty(env, name, own);
    },
  });
}

/** Has libraries paint in true colour from now on. Returns the way back. */
export function forceColor(env: NodeJS.ProcessEnv): () => void {
  const prototype = Object.getPrototypeOf(env);
  if (prototype && "FORCE_COLOR" in prototype) return () => {};
  const removed = [...SHELL_CHOICES, ...(env.COLORTERM === "truecolor" ? [] : ["COLORTERM"])];
  const shell = Object.fromEntries(Object.entries(env).filter(([name]) => removed.includes(name)));
  for (const name of removed) delete env[name];
  Object.setPrototypeOf(env, Object.create(prototype));
  const shellLevel =
    shell.FORCE_COLOR ?? (shell.NO_COLOR || shell.NODE_DISABLE_COLORS ? "0" : undefined);
  inherit(env, "FORCE_COLOR", function level() {
    if (env.NO_COLOR || env.NODE_DISABLE_COLORS) return "0";
    // An app that has the process has its session's variables, which may describe a poorer terminal.
    const taken = TAKEN in process;
    if (isAskedByNode(level)) return taken ? undefined : shellLevel;
    if (taken && env.TERM === "dumb") return "0";
    return env.COLORTERM ? "3" : "1";
  });
  inherit(env, "COLORTERM", () => (TAKEN in process ? undefined : "truecolor"));
  return () => {
    Object.setPrototypeOf(env, prototype);
    Object.assign(env, shell);
  };
}

/** chalk may have been imported first, and on some CI services it stops at 16 colours whatever it is told. */
export function forceChalk(): void {
  const require = createRequire(join(process.cwd(), "package.json"));
  const loaded: { default?: object } | undefined = unlessThrown(() => require("chalk"));
  const chalk = loaded?.default ?? loaded;
  if (chalk && process.env.FORCE_COLOR === "3") Reflect.set(chalk, "level", 3);
}
