import type { CellSpan, Screen } from "../model/index.js";

/** Why a wait ended without what it expected. */
export type WaitFailure = "timeout" | "exit" | "closed" | "aborted";

interface Details extends ErrorOptions {
  screen?: Screen;
  /** @internal The cells of that screen which the failure is about. */
  marks?: readonly CellSpan[];
  /** @internal The stored screen and the one that did not match it, as goldens hold them. */
  compared?: { expected: string; actual: string };
  reason?: WaitFailure;
  expected?: string;
}

// The fields are getters, since runners print an error's own properties after its message.

/** A failure whose message ends with the session's report. */
export class SessionError extends Error {
  readonly #details: Details;

  constructor(message?: string, details: Details = {}) {
    super(message, details);
    this.#details = details;
  }

  /** @internal */
  get details(): Details {
    return this.#details;
  }

  /** The screen when it failed, which stays readable after the session has closed. */
  get screen(): Screen | undefined {
    return this.#details.screen;
  }
}

/** A wait that ended without what it expected. */
export class WaitError extends SessionError {
  override name = "WaitError";

  get reason(): WaitFailure {
    return this.details.reason ?? "timeout";
  }

  /** Completes "Expected …". */
  get expected(): string {
    return this.details.expected ?? "";
  }
}

/** A wait that missed its deadline. */
export class Timeout extends WaitError {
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
