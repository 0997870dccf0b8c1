import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "vitest";

/** The full path of a program on PATH, or `null`. */
export function findProgram(name) {
  for (const directory of (process.env.PATH ?? "").split(delimiter)) {
    try {
      accessSync(join(directory, name), constants.X_OK);
      return join(directory, name);
    } catch {}
  }
  return null;
}

/** A test that needs real programs. Without them it is skipped, but under CI it fails. */
export function testWith(programs, name, body) {
  test(name, (context) => {
    const missing = [programs].flat().filter((program) => !findProgram(program));
    const reason = `${missing.join(", ")} not installed`;
    if (missing.length > 0 && process.env.CI) throw new Error(reason);
    if (missing.length > 0) context.skip(reason);
    return body(context);
  });
}

/** One that takes seconds, in a file of quick ones. Like a `.slow.test.` file, it needs SLOW=1. */
export const slowTest = test.runIf(process.env.SLOW);
