import { AppContext } from "./app-context.js";

type Listener = (...args: unknown[]) => void;

/** The listeners that an app has put on `process`, among those of the runner and of ghostspec. */
export class AppListeners {
  readonly #context: AppContext;
  readonly #own = new WeakSet<Listener>();
  readonly #process: NodeJS.EventEmitter = process;

  constructor(context: AppContext) {
    this.#context = context;
    this.#process.on("newListener", this.#note);
  }

  /** Calls them as the app, and says whether there were any. */
  emit(event: string, ...args: unknown[]): boolean {
    const listeners = this.#of(event);
    for (const listener of listeners) this.#context.run(() => listener.apply(process, args));
    return listeners.length > 0;
  }

  /** As `emit`, and each is removed first, so that one which exits again is not called again. */
  emitOnce(event: string, ...args: unknown[]): void {
    for (const listener of this.#remove(event))
      this.#context.run(() => listener.apply(process, args));
  }

  /** The real exit and the real signals are not the app's. */
  end(): void {
    this.#process.off("newListener", this.#note);
    for (const event of this.#process.eventNames().map(String))
      if (/^(exit|SIG[A-Z\d]+)$/.test(event)) this.#remove(event);
  }

  readonly #note = (_: string, listener: Listener): void => {
    if (AppContext.current === this.#context) this.#own.add(listener);
  };

  #remove(event: string): Listener[] {
    const listeners = this.#of(event);
    for (const listener of listeners) this.#process.off(event, listener);
    return listeners;
  }

  /** What `once` adds is a wrapper, which removes itself. */
  #of(event: string): Listener[] {
    const all = this.#process.rawListeners(event) as (Listener & { listener?: Listener })[];
    return all.filter((one) => this.#own.has(one.listener ?? one));
  }
}
