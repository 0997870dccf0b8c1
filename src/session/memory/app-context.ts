import { AsyncLocalStorage } from "node:async_hooks";
import type { EventEmitter } from "node:events";
import { onceInProcess } from "./host-process.js";
import type { Terminal } from "./memory-terminal.js";

// Jest loads the package again for each file, and an app may outlive its file.
const shared = onceInProcess("appContexts", () => ({
  storage: new AsyncLocalStorage<AppContext | undefined>(),
  open: 0,
}));

/** Tells an app's code from that of the spec and the test runner, which share its process. */
export class AppContext {
  /** For an app that had the process: how it stood when its session closed. */
  closedWhile: "running" | "exited" | undefined;
  #ended = false;

  constructor({ stdin, stdout, stderr }: Terminal) {
    shared.open++;
    // The spec causes keys and resizes, but the listeners are the app's.
    for (const stream of [stdin, stdout, stderr] as EventEmitter[]) {
      const emit = stream.emit.bind(stream);
      stream.emit = (event, ...args) => this.run(() => emit(event, ...args));
    }
  }

  /** That of the code now running: it was called by `run`, or scheduled by such code. */
  static get current(): AppContext | undefined {
    return shared.storage.getStore();
  }

  static outside(code: () => void): void {
    shared.storage.run(undefined, code);
  }

  run<Result>(code: () => Result): Result {
    return this.#ended ? code() : shared.storage.run(this, code);
  }

  /** While any is open, Node follows every promise and timer of the process. */
  end(): void {
    if (this.#ended) return;
    this.#ended = true;
    if (--shared.open === 0) shared.storage.disable();
  }
}
