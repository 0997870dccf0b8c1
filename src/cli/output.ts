import { clearProgress } from "./progress.js";

/** Whether stdout takes colour: a terminal does, unless `NO_COLOR` or `FORCE_COLOR` decides. */
export function useColor(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR) return FORCE_COLOR !== "0" && FORCE_COLOR !== "false";
  return !!process.stdout.isTTY && TERM !== "dumb";
}

/** Writes to stdout as it is. Await it, so that a slow or closed pipe stops the work. */
export function write(data: string | Uint8Array): Promise<void> {
  clearProgress();
  // On an error the handler in main.ts ends the process.
  return new Promise((resolve) => process.stdout.write(data, (error) => error || resolve()));
}

/** A line of data on stdout. */
export function print(line = ""): Promise<void> {
  return write(`${line}\n`);
}
