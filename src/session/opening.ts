// A session with a setup exists only once that has run. Until then, this is how a runner knows of it.

type OpeningListener = (opening: Promise<unknown>) => void;

// Shared between copies of the package, as `openListeners` is.
const LISTENERS = Symbol.for("ghostspec.openingListeners");
const shared = globalThis as { [LISTENERS]?: Map<string, OpeningListener> };
shared[LISTENERS] ??= new Map();

export const openingListeners = shared[LISTENERS];

export function announced<Result>(opening: Promise<Result>): Promise<Result> {
  for (const listener of openingListeners.values()) listener(opening);
  return opening;
}
