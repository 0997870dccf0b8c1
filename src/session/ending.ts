import { inspect } from "node:util";
import type { ExitStatus } from "../pty/index.js";

/** A copy of `result` that calls `onRead` whenever someone looks at that member. */
export function noticingReads<Result extends object>(
  result: Result,
  key: keyof Result,
  onRead: () => void,
): Result {
  const plain = { ...result };
  return Object.defineProperties(
    { ...result },
    {
      [key]: {
        get() {
          onRead();
          return plain[key];
        },
        set(value: Result[keyof Result]) {
          plain[key] = value;
        },
      },
      // Node would print [Getter] in the value's place.
      [inspect.custom]: { value: () => plain },
    },
  );
}

/** The values of such a copy, for code that only passes them on. */
export function unnoticed<Result extends object>(result: Result): Result {
  return (Reflect.get(result, inspect.custom) as (() => Result) | undefined)?.() ?? result;
}

/** What the spec has caused, and what it knows, of the program's end. */
export class Ending {
  /** Other than by a key. */
  readonly signalsSent = new Set<string>();
  /** The spec has looked at the exit code, or at the signal if there was one. */
  wasRead = false;
  /** A matcher has judged the terminal that the program left. */
  terminalWasJudged = false;

  /** The status as the spec gets it. Having it is not yet reading it. */
  give(status: ExitStatus): ExitStatus {
    if (status.code === 0) return { ...status };
    return noticingReads(status, status.signal ? "signal" : "code", () => {
      this.wasRead = true;
    });
  }
}
