/** A wait that missed its deadline. */
export class Timeout extends Error {
  override name = "Timeout";
}

/** Holds the stack of a call, for an error that is thrown later from the event loop. */
export interface CallSite {
  stack?: string;
}

/** `boundary` and all that it called are left out, so the spec's own line comes first. */
export function callSite(boundary: (...args: never[]) => unknown): CallSite {
  const site: CallSite = {};
  Error.captureStackTrace(site, boundary);
  return site;
}

export function thrownAt<Thrown>(error: Thrown, site: CallSite): Thrown {
  if (error instanceof Error) {
    error.stack = `${error.name}: ${error.message}${site.stack?.replace(/^.*/, "") ?? ""}`;
  }
  return error;
}
