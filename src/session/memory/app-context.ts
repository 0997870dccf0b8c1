import { AsyncLocalStorage } from "node:async_hooks";
import type { EventEmitter } from "node:events";
import type { Terminal } from "./memory-terminal.js";

const storage = new AsyncLocalStorage<AppContext>();
let open = 0;

/** Tells an app's code from that of the spec and the test runner, which share its process. */
export class AppContext {
  #ended = false;

  constructor({ stdin, stdout, stderr }: Terminal) {
    open++;
    // The spec causes keys and resizes, but the listeners are the app's.
    for (const stream of [stdin, stdout, stderr] as EventEmitter[]) {
      const emit = stream.emit.bind(stream);
      stream.emit = (event, ...args) => this.run(() => emit(event, ...args));
    }
  }

  /** That of the code now running: it was called by `run`, or scheduled by such code. */
  static get current(): AppContext | undefined {
    return storage.getStore();
  }

  run<Result>(code: () => Result): Result {
    return this.#ended ? code() : storage.run(this, code);
  }

  /** While any is open, Node follows every promise and timer of the process. */
  end(): void {
    if (this.#ended) return;
    this.#ended = true;
    if (--open === 0) storage.disable();
  }
}
