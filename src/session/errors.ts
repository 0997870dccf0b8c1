/** A wait that missed its deadline. */
export class Timeout extends Error {
  override name = "Timeout";
}

/** Holds the stack of a call, for an error that is thrown later from the event loop. */
export interface CallSite {
  stack?: string;
}

/** Every action pays for each frame, and vitest asks for 100. */
const SITE_FRAMES = 16;

/** `boundary` and all that it called are left out, so the spec's own line comes first. */
export function callSite(boundary: (...args: never[]) => unknown): CallSite {
  const site: CallSite = {};
  const usual = Error.stackTraceLimit;
  Error.stackTraceLimit = Math.min(usual, SITE_FRAMES);
  Error.captureStackTrace(site, boundary);
  Error.stackTraceLimit = usual;
  return site;
}

export function thrownAt<Thrown>(error: Thrown, site: CallSite): Thrown {
  if (error instanceof Error) {
    error.stack = `${error.name}: ${error.message}${site.stack?.replace(/^.*/, "") ?? ""}`;
  }
  return error;
}
