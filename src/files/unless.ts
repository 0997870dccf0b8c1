// For work that may fail, and values that may be anything. It imports nothing, for the player's sake.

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

/** The members of any value. One that is no object has none. */
export const fieldsOf = (value: unknown): Record<string, unknown> =>
  typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};

/** Leaves out the members that are `undefined`. */
export function defined<Value extends object>(value: Value) {
  const copy = { ...value };
  for (const key in copy) if (copy[key] === undefined) delete copy[key];
  return copy as { [Key in keyof Value]: Exclude<Value[Key], undefined> };
}
