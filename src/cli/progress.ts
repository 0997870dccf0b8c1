import { escapeControls } from "../model/escape.js";

const QUIET_MS = 500;
const REDRAW_MS = 100;
const ERASE_LINE = "\r\x1b[K";

let shown = false;

/** Erases the progress line. `print`, `note` and `warn` do so themselves. */
export function clearProgress(): void {
  if (shown) process.stderr.write(ERASE_LINE);
  shown = false;
}

/**
 * Returns a function to call, as often as is convenient, with how far the work has got. It draws
 * only on a terminal, and only once the work has proved long. It needs no turn of the event loop.
 */
export function progress(label: string | (() => string)): (done: number, total?: number) => void {
  if (!process.stderr.isTTY || process.env.TERM === "dumb") return () => {};
  let due = performance.now() + QUIET_MS;
  if (!process.listeners("exit").includes(clearProgress)) process.on("exit", clearProgress);
  return (done, total) => {
    if (performance.now() < due) return;
    due = performance.now() + REDRAW_MS;
    const amount = total ? `${Math.floor((100 * done) / total)}%` : String(done);
    const line = `${amount} ${escapeControls(typeof label === "string" ? label : label())}`;
    // Without autowrap, a long label cannot spill onto a row that is never erased.
    process.stderr.write(`${ERASE_LINE}\x1b[?7l${line}\x1b[?7h`);
    shown = true;
  };
}
