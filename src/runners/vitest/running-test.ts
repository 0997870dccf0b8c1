import { AsyncLocalStorage } from "node:async_hooks";
import {
  beforeAll,
  type RunnerTask,
  type RunnerTestCase,
  type RunnerTestFile,
  TestRunner,
} from "vitest";

function hasConcurrency(task: RunnerTask): boolean {
  return !!task.concurrent || (task.type === "suite" && task.tasks.some(hasConcurrency));
}

/**
 * Knows which test the calling code belongs to. A hook around each test costs a fast spec a tenth
 * of its time, so a file gets one only when it needs one.
 */
class RunningTest {
  readonly #storage = new AsyncLocalStorage<RunnerTestCase>();
  #file: RunnerTestFile | undefined;
  #concurrent = false;
  #hooked = false;
  #onStart: ((test: RunnerTestCase) => void) | undefined;

  /** Call it while a file is being collected. */
  watchFile(): void {
    if (TestRunner.getCurrentTest()) return;
    try {
      // biome-ignore lint/correctness/noEmptyPattern: vitest reads the fixtures from the pattern
      beforeAll(({}, { file }) => {
        this.#file = file;
        this.#concurrent = hasConcurrency(file);
        this.#hook();
      });
    } catch {
      // Loaded outside a test file, so there is no test to follow.
    }
  }

  get current(): RunnerTestCase | undefined {
    const stored = this.#storage.getStore();
    // vitest's own current test is whichever started last.
    const latest = stored || this.#concurrent ? undefined : TestRunner.getCurrentTest();
    const test =
      stored ?? (latest?.concurrent ? undefined : (latest as RunnerTestCase | undefined));
    // Work that a test left behind can outlive it.
    return test?.result?.duration === undefined ? test : undefined;
  }

  /** From now on, calls back inside each test of the file as it starts. */
  onStart(listener: (test: RunnerTestCase) => void): void {
    this.#onStart = listener;
    this.#hook();
  }

  #hook(): void {
    if (this.#hooked || !this.#file || !(this.#concurrent || this.#onStart)) return;
    this.#hooked = true;
    TestRunner.getSuiteHooks(this.#file).aroundEach.unshift((runTest, { task }) => {
      const run = (): Promise<void> => {
        this.#onStart?.(task);
        return runTest();
      };
      return this.#concurrent ? this.#storage.run(task, run) : run();
    });
  }
}

export const running = new RunningTest();
