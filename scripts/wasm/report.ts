/** On stderr, because npm passes a script's stdout into that of `npm pack --json`. */
export function say(message: string): void {
  console.error(`wasm: ${message}`);
}

/** With the cause, since fetch says only "fetch failed". */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause ? `${error.message}: ${messageOf(error.cause)}` : error.message;
}

/** Runs a script, and turns a failure into one message and exit code 1. */
export async function run(main: () => Promise<void>): Promise<void> {
  try {
    await main();
  } catch (error) {
    say(messageOf(error));
    process.exitCode = 1;
  }
}
