import { EXIT, reportError } from "./errors.js";
import { clearProgress } from "./progress.js";

/** Whether stdout takes colour: a terminal does, unless `NO_COLOR` or `FORCE_COLOR` decides. */
export function useColor(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR) return FORCE_COLOR !== "0" && FORCE_COLOR !== "false";
  return !!process.stdout.isTTY && TERM !== "dumb";
}

const closing = new AbortController();

/** Aborts when stdout takes no more. That stops the printing, and not the work or its status. */
export const outputClosed: AbortSignal = closing.signal;

/** A reader that has seen enough, as `head` has, is not a failure. A full disk is. */
export function onOutputError(error: NodeJS.ErrnoException): void {
  if (outputClosed.aborted) return;
  closing.abort();
  if (error.code === "EPIPE") return;
  reportError(new Error(`cannot write the output: ${error.message}`));
  // The command may go on to set the code that its work has earned.
  process.on("exit", (code) => {
    if (code === 0) process.exitCode = EXIT.failure;
  });
}

/** Writes to stdout as it is. Await it, so that a slow reader slows the work. */
export async function write(data: string | Uint8Array): Promise<void> {
  if (outputClosed.aborted) return;
  clearProgress();
  const error = await new Promise<Error | null | undefined>((done) =>
    process.stdout.write(data, done),
  );
  if (error) onOutputError(error);
}

/** A line of data on stdout. */
export function print(line = ""): Promise<void> {
  return write(`${line}\n`);
}
