import { createRequire } from "node:module";
import type { expect } from "vitest";
import type { MatcherResult, MatchScreenOptions, TerminalMatchers } from "../../assert/index.js";
import type { ExpectedStyle } from "../../model/index.js";

export type { ExpectedStyle, MatchScreenOptions };

type SubjectOf<Assertion> =
  Assertion extends ReturnType<typeof expect<infer Subject>> ? Subject : unknown;

declare module "vitest" {
  // Its type parameters differ between versions, and a declaration with none fits them all.
  interface Matchers extends MatchersOfThis {}
}

type Result<Assertion> = MatcherResult<SubjectOf<Assertion>>;
type Matcher<Name extends keyof TerminalMatchers<unknown>, Assertion> = TerminalMatchers<
  Result<Assertion>
>[Name];

interface MatchersOfThis {
  toShow: Matcher<"toShow", this>;
  toShowLine: Matcher<"toShowLine", this>;
  toHaveCursorAt: Matcher<"toHaveCursorAt", this>;
  toHaveStyle: Matcher<"toHaveStyle", this>;
  toBeVisible: Matcher<"toBeVisible", this>;
  toHaveText: Matcher<"toHaveText", this>;
  toHaveCount: Matcher<"toHaveCount", this>;
  toMatchScreen: Matcher<"toMatchScreen", this>;
  toHavePrinted: Matcher<"toHavePrinted", this>;
  toExitCleanly: Matcher<"toExitCleanly", this>;
  toExitWith: Matcher<"toExitWith", this>;
}

/** vitest is an optional peer of any version, so that it never blocks an install. */
function checkVersion(): void {
  let found: string | undefined;
  try {
    found = createRequire(import.meta.url)("vitest/package.json").version;
  } catch {
    // Reported below.
  }
  const [major = 0, minor = 0] = found?.split(".").map(Number) ?? [];
  if (major > 3 || (major === 3 && minor >= 2)) return;
  throw new Error(
    `ghostspec/vitest needs vitest 3.2 or newer, and ${found ? `found ${found}` : "it is not installed"}. ` +
      'Install it, or import { expect } from "ghostspec/expect", which needs no framework.',
  );
}

checkVersion();
await (await import("./adapter.js")).install();
