import type { Instance, RenderOptions } from "ink";
import type { ReactNode } from "react";
import { checkBoolean, isRecord, wrongArgument } from "../model/index.js";
import type { Session } from "../session/index.js";
import { AppContext } from "../session/memory/app-context.js";
import { routeConsole } from "../session/memory/console-routes.js";
import { lendVariables } from "./environment.js";
import { InkConsole } from "./ink-console.js";
import { loadInk } from "./load-ink.js";

export type InkOptions = Omit<RenderOptions, "stdin" | "stdout" | "stderr" | "debug" | "maxFps">;

const ink = await loadInk();
const { render, chalk } = ink;

const CHALK_LEVELS: Record<number, number> = { 4: 1, 8: 2, 24: 3 };
let ownLevel = chalk.level;
let mounted = 0;

function checkArguments(session: Session, element: ReactNode, options: InkOptions): void {
  if (typeof session?.attach !== "function") {
    throw wrongArgument("attachInk's first argument", "a session", session);
  }
  // Ink would draw nothing for these, and a negated check would pass.
  if (typeof element === "function" || element === undefined) {
    throw wrongArgument(
      "attachInk's second argument",
      "an element such as <App /> or createElement(App)",
      element,
    );
  }
  if (!isRecord(options))
    throw wrongArgument("attachInk's options", "those of Ink's render", options);
  checkBoolean("patchConsole", options.patchConsole);
  checkBoolean("exitOnCtrlC", options.exitOnCtrlC);
}

/**
 * Renders an Ink element in a session. Each frame is painted at once, in colour, in CI too. The
 * app is unmounted when the session closes, and an error in it fails the spec. What it logs
 * shows above the frame, and with `patchConsole: true` so does what any other code logs.
 */
export function attachInk(
  session: Session,
  element: ReactNode,
  options: InkOptions = {},
): Instance {
  checkArguments(session, element, options);
  const { terminal } = session;
  const { stdin, stdout, stderr } = terminal;
  const { patchConsole } = options;
  const { environment } = session;
  const hasVariables = Object.keys(environment).length > 0;
  const context = patchConsole === undefined || hasVariables ? new AppContext(terminal) : undefined;
  const stopVariables = context && hasVariables ? lendVariables(context, environment) : undefined;
  const asApp = <Result>(code: () => Result): Result => (context ? context.run(code) : code());
  const logs = new InkConsole(ink, terminal);
  const when = patchConsole ? undefined : () => AppContext.current === context;
  const stopLogs = patchConsole === false ? undefined : routeConsole({ ...logs, when });
  if (mounted === 0) ownLevel = chalk.level;
  // chalk takes its level from the test runner's own output, which is rarely a terminal.
  chalk.level = CHALK_LEVELS[stdout.getColorDepth()] ?? 0;
  mounted++;
  let instance: Instance | undefined;
  session.observe({
    close() {
      stopLogs?.();
      context?.end();
      instance?.unmount();
      stopVariables?.();
      if (--mounted === 0) chalk.level = ownLevel;
    },
  });
  // `maxFps: 0` turns the throttle off, and `interactive` is how Ink 7 is told to ignore CI.
  const settings = {
    ...options,
    patchConsole: false,
    stdin,
    stdout,
    stderr,
    maxFps: 0,
    interactive: true,
  };
  const rerender = (next: ReactNode): void => asApp(() => instance?.rerender(logs.around(next)));
  const exited = session.attach(() => {
    // Mounted empty first, since Ink reports an exit only to those already waiting for one.
    instance = asApp(() => render(logs.around(null), settings));
    const exit = instance.waitUntilExit();
    rerender(element);
    return exit;
  });
  return { ...(instance as Instance), rerender, waitUntilExit: () => exited };
}
