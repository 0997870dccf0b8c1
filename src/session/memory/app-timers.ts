// An app in memory shares our event loop, so its real timers can be seen as Node makes them.
import { AsyncLocalStorage, createHook, executionAsyncResource } from "node:async_hooks";
import { isOwnTimer } from "../../live/clock.js";
import { DURATIONS, UNKNOWN_LENGTH } from "../../pacing/index.js";

/** What Node keeps in the object that `setTimeout` and `setInterval` return. */
interface NodeTimer {
  _idleTimeout: number;
  _idleStart: number | null;
  _repeat: number | null;
  _destroyed: boolean;
}

/** The handle of a child process. It gives `undefined` or false once that has ended. */
interface NodeHandle {
  hasRef(): boolean | undefined;
}

/** Work that Node does on other threads, by the names of async_hooks and of its active resources. */
const REQUEST = /^(?:FSReq|GetAddrInfo|FileHandleClose|CloseReq)/i;
/** Timers that have ended are dropped once there are this many. */
const TIDY_AT = 1000;

const owners = new AsyncLocalStorage<AppTimers>();
const open = new Set<AppTimers>();

const hook = createHook({
  init(_id, type, _trigger, resource) {
    if (type === "PROMISE" || isOwnTimer()) return;
    const owner = owners.getStore();
    if (owner) owner.add(type, resource);
    else for (const one of open) one.addUnowned(type, resource);
  },
});

/** The real timers of one app, and its other work that will end by itself. */
export class AppTimers {
  /** How many timers have been set. */
  #count = 0;
  /** Set since the last input. */
  #recent = new Set<NodeTimer>();
  /** Set before it, each with the start that it had then. */
  #older = new Map<NodeTimer, number | null>();
  /** Those that an older timer has set in its own place, as a loop of `setTimeout` does. */
  #ticks = new Set<NodeTimer>();
  /** Set by code that is not known to be any app's, such as a spec that calls Ink's `rerender`. */
  #unowned = new Set<NodeTimer>();
  #delivering = false;
  #children: NodeHandle[] = [];
  #madeRequest = false;
  #ended = false;

  start(): void {
    if (this.#ended || open.has(this)) return;
    open.add(this);
    hook.enable();
  }

  /** The timers that this code sets, now or later, are the app's. */
  run<Result>(code: () => Result): Result {
    return open.has(this) ? owners.run(this, code) : code();
  }

  /** An app that `attach` did not start may take an input at an `await` that has no owner. */
  async whileDelivering(deliver: () => Promise<void>): Promise<void> {
    this.#delivering = true;
    try {
      await deliver();
    } finally {
      this.#delivering = false;
    }
  }

  addUnowned(type: string, resource: object): void {
    if (type !== "Timeout") return;
    const timer = resource as NodeTimer;
    if (this.#delivering) this.add(type, timer);
    else if (!timer._repeat && this.#unowned.add(timer).size % TIDY_AT === 0) this.#tidy();
  }

  add(type: string, resource: object): void {
    if (this.#ended) return;
    if (type === "PROCESSWRAP") this.#children.push(resource as NodeHandle);
    else if (type !== "Timeout") this.#madeRequest ||= REQUEST.test(type);
    else {
      const [timer, setter] = [resource as NodeTimer, executionAsyncResource() as NodeTimer];
      const byOlder = this.#older.has(setter) || this.#ticks.has(setter);
      const isTick = byOlder && !setter._repeat && setter._idleTimeout === timer._idleTimeout;
      (isTick ? this.#ticks : this.#recent).add(timer);
      if (++this.#count % TIDY_AT === 0) this.#tidy();
    }
  }

  markInput(): void {
    const all = [...this.#recent, ...this.#older.keys(), ...this.#ticks].filter(isPending);
    this.#older = new Map(all.map((timer) => [timer, timer._idleStart]));
    this.#recent.clear();
    this.#ticks.clear();
    this.#children = [];
    this.#madeRequest = false;
  }

  /** The lengths of those set since the last input. Work on a file or in a child counts as one. */
  recent(): number[] {
    const working =
      this.#children.some((child) => child.hasRef()) ||
      (this.#madeRequest && process.getActiveResourcesInfo().some((name) => REQUEST.test(name)));
    return [...lengthsOf(this.#recent), ...(working ? [UNKNOWN_LENGTH] : [])];
  }

  /** The lengths of those set before it, but for the intervals that have had a turn since. */
  older(): number[] {
    const waiting = [...this.#older].filter(
      ([timer, start]) => !timer._repeat || timer._idleStart === start,
    );
    return lengthsOf(waiting.map(([timer]) => timer));
  }

  unowned(): number[] {
    return lengthsOf(this.#unowned);
  }

  /** Changes whenever a short timer is set or ends. */
  get activity(): number {
    let pending = 0;
    for (const timer of [...this.#recent, ...this.#older.keys()])
      if (isPending(timer) && timer._idleTimeout <= DURATIONS.slowTimer) pending++;
    return 2 * this.#count - pending;
  }

  /** While any is open, Node follows every promise and timer of the process. */
  end(): void {
    this.#ended = true;
    if (!open.delete(this) || open.size > 0) return;
    hook.disable();
    owners.disable();
  }

  #tidy(): void {
    const running = executionAsyncResource();
    for (const set of [this.#recent, this.#ticks, this.#unowned])
      for (const timer of set) if (!isPending(timer) && timer !== running) set.delete(timer);
  }
}

const isPending = (timer: NodeTimer): boolean => !timer._destroyed;

const lengthsOf = (timers: Iterable<NodeTimer>): number[] =>
  [...timers].filter(isPending).map((timer) => timer._idleTimeout);
