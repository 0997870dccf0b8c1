import { describeWaiting, type TimeSpent } from "../pacing/index.js";
import { thrownAt } from "./errors.js";
import type { SessionAction } from "./observer.js";
import type { SessionState } from "./state.js";

/** Runs inputs one after another, and starts each wait once the inputs before it are through. */
export class ActionQueue {
  readonly #state: SessionState;
  readonly #spent: TimeSpent;
  #last: Promise<unknown> = Promise.resolve();

  /** `spent` is the pacer's running account of its waits. */
  constructor(state: SessionState, spent: TimeSpent) {
    this.#spent = spent;
    this.#state = state;
  }

  /** The next action starts when `run` ends, or sooner if it calls `release`. */
  input<Result>(
    action: SessionAction,
    run: (release: () => void) => Promise<Result>,
  ): Promise<Result> {
    let release = (): void => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    const done = this.#last.then(() => this.#perform(action, () => run(release)));
    if (this.#state.closed) return done;
    const watched = this.#state.failures.watch(done);
    done.then(release, release);
    this.#last = released;
    return watched;
  }

  drained(): Promise<unknown> {
    return this.#last;
  }

  /** A wait does not hold the queue, so a spec may type while one is pending. */
  wait<Result>(action: SessionAction, run: () => Promise<Result>): Promise<Result> {
    return this.#last.then(() =>
      this.#perform(action, () => {
        this.#state.failures.throwUnseen("input");
        return run();
      }),
    );
  }

  async #perform<Result>(action: SessionAction, run: () => Promise<Result>): Promise<Result> {
    const endings = this.#state.closed
      ? []
      : Array.from(this.#state.observers, (observer) => observer.action?.(action));
    const before = { ...this.#spent };
    const finish = (error?: unknown): void => {
      action.waited = describeWaiting(before, this.#spent);
      for (const end of endings) end?.(error);
    };
    try {
      this.#state.assertOpen();
      const result = await run();
      finish();
      return result;
    } catch (error) {
      thrownAt(this.#state.secrets.maskError(error), action.site);
      finish(error);
      throw error;
    }
  }
}
