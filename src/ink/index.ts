import type { Instance, RenderOptions } from "ink";
import type { ReactNode } from "react";
import type { Session } from "../session/index.js";
import { loadInk } from "./load-ink.js";

export type InkOptions = Omit<RenderOptions, "stdin" | "stdout" | "stderr" | "debug" | "maxFps">;

const { render, chalk } = await loadInk();

const CHALK_LEVELS: Record<number, number> = { 4: 1, 8: 2, 24: 3 };
const ownLevel = chalk.level;
let mounted = 0;

/**
 * Renders an Ink element in a session. Each frame is painted at once, in colour, in CI too. The
 * app is unmounted when the session closes, and an error in it fails the spec.
 */
export function attachInk(
  session: Session,
  element: ReactNode,
  options: InkOptions = {},
): Instance {
  const { stdin, stdout, stderr } = session.terminal;
  // chalk takes its level from the test runner's own output, which is rarely a terminal.
  chalk.level = CHALK_LEVELS[stdout.getColorDepth()] ?? 0;
  mounted++;
  let instance: Instance | undefined;
  session.observe({
    close() {
      instance?.unmount();
      if (--mounted === 0) chalk.level = ownLevel;
    },
  });
  // `maxFps: 0` turns the throttle off, and `interactive` is how Ink 7 is told to ignore CI.
  const settings = {
    patchConsole: false,
    ...options,
    stdin,
    stdout,
    stderr,
    maxFps: 0,
    interactive: true,
  };
  const exited = session.attach(() => {
    // Mounted empty first, since Ink reports an exit only to those already waiting for one.
    instance = render(null, settings);
    const exit = instance.waitUntilExit();
    instance.rerender(element);
    return exit;
  });
  return { ...(instance as Instance), waitUntilExit: () => exited };
}
