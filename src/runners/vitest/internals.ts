// What we need of vitest's runner beyond the hooks that a spec has. It has moved between versions,
// and `scripts/check-package.ts` runs each of them.
import * as vitest from "vitest";

type Test = vitest.RunnerTestCase;
type Body = () => Promise<void>;

interface Hooks {
  beforeEach: ((context: vitest.TestContext) => void)[];
  afterAll: (() => void)[];
  aroundEach: ((runTest: Body, context: vitest.TestContext) => Promise<void>)[];
}

export interface Internals {
  /** Whichever started last. */
  latestTest(): Test | undefined;
  /** Call it while a file is being collected. */
  beforeFile(before: (file: vitest.RunnerTestFile) => void): void;
  /** Adds a hook to a file that has been collected. It runs before the file's own. */
  aroundEach(file: vitest.RunnerTestFile, around: (test: Test, run: Body) => Promise<void>): void;
  beforeEach(file: vitest.RunnerTestFile, before: (test: Test) => void): void;
  /** It may run twice, and runs even if a hook of the file's own throws. */
  afterAll(file: vitest.RunnerTestFile, after: () => void): void;
}

/** The config says from which end the hooks run, and one that throws stops the rest. */
function atBothEnds(hooks: Hooks["afterAll"], hook: () => void): void {
  hooks.unshift(hook);
  hooks.push(hook);
}

/** `vitest/suite`, which `TestRunner` replaced in 4.1. */
interface SuiteModule {
  getCurrentTest(): Test | undefined;
  getHooks(file: vitest.RunnerTestFile): Hooks;
  getFn(test: Test): Body;
  setFn(test: Test, body: Body): void;
}

export async function loadInternals(): Promise<Internals> {
  const { TestRunner } = vitest as Partial<typeof vitest>;
  if (TestRunner) {
    const hooks = (file: vitest.RunnerTestFile) =>
      TestRunner.getSuiteHooks(file) as unknown as Hooks;
    return {
      latestTest: () => TestRunner.getCurrentTest() as Test | undefined,
      // biome-ignore lint/correctness/noEmptyPattern: vitest reads the fixtures from the pattern
      beforeFile: (before) => vitest.beforeAll(({}, { file }) => before(file)),
      beforeEach: (file, before) => hooks(file).beforeEach.unshift(({ task }) => before(task)),
      afterAll: (file, after) => atBothEnds(hooks(file).afterAll, after),
      aroundEach: (file, around) =>
        hooks(file).aroundEach.unshift((run, { task }) => around(task, run)),
    };
  }
  // Not a literal, which Vite would try to resolve in every version.
  const name = "vitest/suite";
  const { getCurrentTest, getHooks, getFn, setFn }: SuiteModule = await import(
    /* @vite-ignore */ name
  );
  const beforeEach: Internals["beforeEach"] = (file, before) =>
    getHooks(file).beforeEach.unshift(({ task }) => before(task));
  return {
    latestTest: getCurrentTest,
    beforeFile: (before) =>
      vitest.beforeAll((suite) => before((suite as vitest.RunnerTestSuite).file)),
    beforeEach,
    afterAll: (file, after) => atBothEnds(getHooks(file).afterAll, after),
    aroundEach: (file, around) =>
      beforeEach(file, (test) => {
        const body = getFn(test);
        setFn(test, () => around(test, body));
      }),
  };
}
