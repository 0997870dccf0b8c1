// For work that is allowed to fail. It imports nothing, so any folder and the player may use it.

/** What `run` returns, or `undefined` if it throws. With `codes`, any other error is thrown on. */
export function unlessThrown<Result>(run: () => Result, codes?: string[]): Result | undefined {
  try {
    return run();
  } catch (error) {
    if (!codes || codes.includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

/** `undefined` for text that is not JSON. The parser's own error would quote it, secrets and all. */
export const jsonIn = (text: string): unknown => unlessThrown(() => JSON.parse(text));
