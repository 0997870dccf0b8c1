import { createRequire } from "node:module";
import type { expect } from "vitest";
import type {
  MatcherArguments,
  MatcherResult,
  MatchScreenOptions,
  TerminalMatchers,
} from "../../assert/index.js";
import { unlessThrown } from "../../files/unless.js";
import type { ExpectedStyle } from "../../model/index.js";
import "../in-color.js";

export type { ExpectedStyle, MatchScreenOptions };

type SubjectOf<Assertion> =
  Assertion extends ReturnType<typeof expect<infer Subject>> ? Subject : unknown;

type VitestMatchers = {
  [Name in keyof TerminalMatchers<unknown>]: <Assertion>(
    this: Assertion,
    ...args: MatcherArguments<Name>
  ) => MatcherResult<SubjectOf<Assertion>>;
};

declare module "vitest" {
  // Its type parameters differ between versions, and only a declaration with none fits them all.
  // So each matcher finds the subject's type in the assertion that it is called on.
  interface Matchers extends VitestMatchers {}
}

/** vitest is an optional peer of any version, so that it never blocks an install. */
function checkVersion(): void {
  const require = createRequire(import.meta.url);
  const found: string | undefined = unlessThrown(() => require("vitest/package.json").version);
  const [major = 0, minor = 0] = found?.split(".").map(Number) ?? [];
  if (major > 3 || (major === 3 && minor >= 2)) return;
  throw new Error(
    `ghostspec/vitest needs vitest 3.2 or newer, and ${found ? `found ${found}` : "it is not installed"}. ` +
      'Install it, or import { expect } from "ghostspec/expect", which needs no framework.',
  );
}

checkVersion();
await (await import("./adapter.js")).install();
