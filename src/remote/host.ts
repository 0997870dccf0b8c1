// Sessions that outlive a command. `Host` keeps them by name and answers calls, whether they come
// over `socket/` or from `mcp/`. A `KeptSession` acts and replies, `readiness` says what its program
// is doing, `changes` what is new on its screen, and `save/` turns what happened into a spec.
import { quote } from "../model/index.js";
import { attach } from "./attach.js";
import type { Caller } from "./caller.js";
import { type Call, CallError, type CallOf, parseCall } from "./calls.js";
import { KeptSession } from "./kept-session.js";
import { Privacy } from "./privacy.js";
import type { Reply } from "./reply.js";
import { save } from "./save/save.js";
import { act } from "./verbs.js";

const IDLE_TIMEOUT = 3_600_000;

export interface HostOptions {
  /** How this front end asks for the transcript. */
  more: string;
  /** Called when the last session has gone. */
  onEmpty?(): void;
}

export class Host {
  readonly #options: HostOptions;
  readonly #sessions = new Map<string, KeptSession>();
  /** For each session, what restarts the timer that closes it once it has exited and lies idle. */
  readonly #expiries = new Map<KeptSession, () => void>();
  /** What stops each setup that is running, by its session's name. */
  readonly #opening = new Map<string, AbortController>();
  /** Sessions that are being opened or closed. */
  readonly #pending = new Set<Promise<unknown>>();

  constructor(options: HostOptions) {
    this.#options = options;
  }

  get isEmpty(): boolean {
    return this.#sessions.size === 0 && this.#pending.size === 0;
  }

  /** Never rejects: a failure is a reply with `error`. */
  async answer(request: unknown, caller: Caller): Promise<Reply> {
    try {
      const reply = await this.#dispatch(
        parseCall(request, (name) => this.#sessions.get(name)?.opening.cwd),
        caller,
      );
      return reply.omitted ? { ...reply, more: reply.more ?? this.#options.more } : reply;
    } catch (error) {
      return {
        error: (error as Error).message,
        ...(error instanceof CallError && { usage: true }),
      };
    }
  }

  async closeAll(): Promise<string[]> {
    for (const stop of this.#opening.values()) stop.abort();
    await Promise.allSettled(this.#pending);
    const names = [...this.#sessions.keys()];
    await Promise.all(names.map((name) => this.#close(name)));
    return names;
  }

  async #dispatch(call: Call, caller: Caller): Promise<Reply> {
    if (call.verb === "list") {
      return { sessions: Array.from(this.#sessions.values(), (kept) => kept.listing()) };
    }
    if (call.verb === "close" && call.all) return { closed: await this.closeAll() };
    const kept =
      call.verb === "open" ? await this.#hold(this.#open(call, caller)) : this.#find(call.name);
    if (call.verb === "close") {
      const problems = await kept.problems();
      await this.#close(call.name);
      return { ...problems, closed: [call.name] };
    }
    try {
      if (call.verb === "save") return await save(kept, call);
      if (call.verb === "attach") return await attach(kept, caller);
      return await act(kept, call, caller.signal);
    } catch (error) {
      if (error instanceof CallError) throw error;
      return kept.failure(error as Error);
    } finally {
      this.#expiries.get(kept)?.();
    }
  }

  #find(name: string): KeptSession {
    const kept = this.#sessions.get(name);
    if (kept) return kept;
    if (this.#opening.has(name))
      throw new Error(`the session ${quote(name)} is still being set up`);
    const names = Array.from(this.#sessions.keys(), (other) => quote(other)).join(", ");
    throw new Error(
      `there is no session ${quote(name)}. ${names ? `Open: ${names}` : "None is open"}`,
    );
  }

  async #open(call: CallOf<"open">, caller: Caller): Promise<KeptSession> {
    const { name, idleTimeout = IDLE_TIMEOUT } = call;
    if (this.#sessions.has(name) || this.#opening.has(name)) {
      throw new Error(`the session ${quote(name)} is open already. Close it, or give another name`);
    }
    const stop = new AbortController();
    this.#opening.set(name, stop);
    let kept: KeptSession;
    try {
      const privacy = await Privacy.create(call.redact ?? true);
      kept = await KeptSession.open(call, privacy, AbortSignal.any([stop.signal, caller.signal]));
    } finally {
      this.#opening.delete(name);
    }
    this.#sessions.set(name, kept);
    let timer: NodeJS.Timeout | undefined;
    const renew = (): void => {
      clearTimeout(timer);
      if (!kept.session.live.exit || !this.#expiries.has(kept)) return;
      timer = setTimeout(() => void this.#close(name), idleTimeout);
    };
    this.#expiries.set(kept, renew);
    kept.session.live.subscribe({ exit: renew });
    return kept;
  }

  async #close(name: string): Promise<void> {
    const kept = this.#sessions.get(name);
    if (!kept) return;
    const cancelExpiry = this.#expiries.get(kept);
    this.#expiries.delete(kept);
    cancelExpiry?.();
    this.#sessions.delete(name);
    await this.#hold(kept.session.abort());
  }

  async #hold<Result>(work: Promise<Result>): Promise<Result> {
    this.#pending.add(work);
    try {
      return await work;
    } finally {
      this.#pending.delete(work);
      if (this.isEmpty) this.#options.onEmpty?.();
    }
  }
}
