import { AsyncLocalStorage } from "node:async_hooks";
import type { RunnerTask, RunnerTestCase, RunnerTestFile } from "vitest";
import type { Internals } from "./internals.js";

function hasConcurrency(task: RunnerTask): boolean {
  return !!task.concurrent || (task.type === "suite" && task.tasks.some(hasConcurrency));
}

/**
 * Knows which test of one file the calling code belongs to. A hook around each test costs a fast
 * spec a tenth of its time, so a file gets one only when it needs one.
 */
export class RunningTest {
  readonly #internals: Internals;
  readonly #storage = new AsyncLocalStorage<RunnerTestCase>();
  #file: RunnerTestFile | undefined;
  #concurrent = false;
  #onStart: ((test: RunnerTestCase) => void) | undefined;

  /** Make it while the file is being collected. `onEnd` is called after the file's last test. */
  constructor(internals: Internals, onEnd: (file: RunnerTestFile) => void) {
    this.#internals = internals;
    if (internals.latestTest()) return;
    try {
      internals.beforeFile((file) => {
        this.#watch(file);
        internals.afterAll(file, () => onEnd(file));
      });
    } catch {
      // Loaded outside a test file, so there is no test to follow.
    }
  }

  get current(): RunnerTestCase | undefined {
    const stored = this.#storage.getStore();
    const latest = stored || this.#concurrent ? undefined : this.#internals.latestTest();
    const test = stored ?? (latest?.concurrent ? undefined : latest);
    // Work that a test left behind can outlive it.
    return test?.result?.duration === undefined ? test : undefined;
  }

  /** From now on, calls back inside each test of the file as it starts. */
  onStart(listener: (test: RunnerTestCase) => void): void {
    if (this.#onStart) return;
    this.#onStart = listener;
    if (this.#file) this.#internals.beforeEach(this.#file, listener);
  }

  #watch(file: RunnerTestFile): void {
    this.#file = file;
    this.#concurrent = hasConcurrency(file);
    if (this.#onStart) this.#internals.beforeEach(file, this.#onStart);
    if (this.#concurrent)
      this.#internals.aroundEach(file, (test, run) => this.#storage.run(test, run));
  }
}
