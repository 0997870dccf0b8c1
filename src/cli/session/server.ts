import { serve } from "../../remote/socket/server.js";
import { version } from "../version.js";

/** Aborts on a signal that asks this process to end. */
export function endingSignal(): AbortSignal {
  const ending = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => ending.abort());
  return ending.signal;
}

/** What a client starts when it finds no server. */
export async function runServer(directory: string): Promise<void> {
  await serve({
    directory,
    version: version(),
    starter: process.stdin,
    onListening: () => process.stdout.write("listening\n"),
    signal: endingSignal(),
  });
  process.exit();
}
