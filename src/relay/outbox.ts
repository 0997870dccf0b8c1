import { quote } from "../model/index.js";
import type { Channel } from "./channel.js";

const MAX_BACKLOG_CALLS = 10_000;
const MAX_BACKLOG_BYTES = 64 * 1024 * 1024;
/** How long the start and the end of a run wait for a channel. */
const PATIENCE = 3000;

type Call = (channel: Channel) => unknown;

/** Stands between the terminal and one channel, so that the terminal never waits for it. */
export class Outbox {
  readonly #channel: Channel;
  readonly #warn: (message: string) => void;
  #backlog: { call: Call; bytes: number }[] = [];
  #bytes = 0;
  #busy = false;
  #loss: string | undefined;
  #stopped = false;
  #onIdle = (): void => {};

  constructor(channel: Channel, warn: (message: string) => void) {
    this.#channel = channel;
    this.#warn = warn;
  }

  /** Why the channel was dropped, if it was. */
  get loss(): string | undefined {
    return this.#loss;
  }

  get name(): string {
    return this.#channel.name;
  }

  /** `bytes` is about how much memory the call holds on to while it waits. */
  post(call: Call, bytes = 0): void {
    if (this.#loss !== undefined) return;
    this.#backlog.push({ call, bytes });
    this.#bytes += bytes;
    if (!this.#busy) this.#deliver();
    else if (this.#backlog.length > MAX_BACKLOG_CALLS || this.#bytes > MAX_BACKLOG_BYTES) {
      this.#drop("it fell too far behind");
    }
  }

  /** Resolves when all calls are through, or to false if that takes too long. */
  async drained(): Promise<boolean> {
    if (!this.#busy) return true;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.#onIdle = resolve;
      timer = setTimeout(resolve, PATIENCE);
    });
    clearTimeout(timer);
    return !this.#busy;
  }

  async close(): Promise<void> {
    this.post(() => this.#stop());
    if (!(await this.drained())) this.#drop(`it did not finish within ${PATIENCE / 1000} s`);
  }

  #stop(): unknown {
    if (this.#stopped) return;
    this.#stopped = true;
    return this.#channel.stop?.();
  }

  #deliver(): void {
    this.#busy = true;
    for (let next = this.#backlog.shift(); next; next = this.#backlog.shift()) {
      this.#bytes -= next.bytes;
      try {
        const result = next.call(this.#channel) as PromiseLike<unknown> | undefined;
        if (typeof result?.then !== "function") continue;
        result.then(
          () => this.#loss ?? this.#deliver(),
          (error) => this.#drop(error),
        );
        return;
      } catch (error) {
        this.#drop(error);
        return;
      }
    }
    this.#idle();
  }

  #drop(reason: unknown): void {
    if (this.#loss !== undefined) return;
    this.#backlog = [];
    this.#loss = reason instanceof Error ? reason.message : String(reason);
    this.#warn(`The channel ${quote(this.#channel.name)} was dropped: ${this.#loss}`);
    this.#busy = true;
    // It has been reported once already, so a second failure is not.
    const idle = (): void => this.#idle();
    new Promise((resolve) => resolve(this.#stop())).then(idle, idle);
  }

  #idle(): void {
    this.#busy = false;
    this.#onIdle();
  }
}
