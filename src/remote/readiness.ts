import { setImmediate } from "node:timers/promises";
import { now } from "../live/clock.js";
import type { AttachedScenes } from "../scene/index.js";
import { Session } from "../session/index.js";
import { LinePrompt } from "./line-prompt.js";
import type { Status } from "./reply.js";
import { TerminalReaders } from "./terminal-readers.js";

/** A program that sleeps on something other than its terminal gets this long to come back. */
const ASLEEP_LIMIT = 500;
/** One that computes gets longer, since on a loaded machine even a start takes seconds. */
const WORKING_LIMIT = 3000;
/** A timer this short may be a throttled paint, or a pause before the next question. */
const SHORT_TIMER = 350;
/** A longer timer is an idle program's. Up to here it may be the one that holds Escape back. */
const LONGEST_PAINT_TIMER = 1000;
const LOOK_INTERVAL = 10;
/** Enough for a still screen to count as settled. */
const SETTLE_DEADLINE = 100;

/** How long a call that only looks lets a program finish its frame. */
export const FRAME_TIMEOUT = 100;

export interface Patience {
  asleep?: number;
  working?: number;
  signal?: AbortSignal;
}

/** Says whether a program is waiting for the user, and waits until it is. */
export class Readiness {
  readonly #session: Session;
  readonly #scenes: AttachedScenes;
  readonly #readers: TerminalReaders;
  readonly #linePrompt: LinePrompt;
  /** The job that was last seen with the terminal in raw mode. */
  #rawGroup: number | undefined;
  /** It always has a short timer, so waiting one out tells nothing. */
  #ticks = false;

  constructor(session: Session, scenes: AttachedScenes) {
    this.#session = session;
    this.#scenes = scenes;
    this.#readers = new TerminalReaders(session.pid);
    this.#linePrompt = new LinePrompt(session);
  }

  /** As it is this instant. */
  status(): Status {
    const { live } = this.#session;
    const rests = !live.exit && live.rests();
    if (live.exit) return { state: "exited", exit: live.exit };
    if (!rests || live.paintingFor > 0) return { state: "busy" };
    this.#scenes.catchUp();
    const question = this.#scenes.pending ?? this.#linePrompt.read();
    if (this.#scenes.state === "prompt(busy)" || !this.#listens(!!this.#scenes.pending))
      return { state: "busy" };
    return question ? { state: "asking", question } : { state: "ready" };
  }

  /** Whether another job has the terminal, as a command that a shell runs does. */
  get hasJob(): boolean {
    const { group } = this.#readers.look();
    return group !== undefined && group !== this.#session.pid;
  }

  /** Resolves once the program waits for input or has exited, or with "busy" after a while. */
  async reaction(patience: Patience = {}): Promise<Status> {
    const { asleep = ASLEEP_LIMIT, working = WORKING_LIMIT, signal } = patience;
    const { live } = this.#session;
    let asleepFor = 0;
    for (let began = now(), last = began; ; ) {
      const { writes } = live;
      const rested = live.rests();
      const status = this.status();
      if (status.exit || signal?.aborted) return status;
      if (rested) asleepFor += now() - last;
      last = now();
      const isLate = asleepFor >= asleep || last - began >= working;
      if (status.state === "busy") {
        if (isLate) return status;
        await live.nextChange(LOOK_INTERVAL);
      } else if (await this.#isDone(writes, asleepFor >= Math.min(asleep, SHORT_TIMER))) {
        return status;
      } else if (isLate)
        return this.status().state === "busy" && !live.exit ? status : this.status();
      if (live.emulator.closed) throw new Error("the session was closed");
    }
  }

  /** Whether a program that listens has also finished what it had to show. */
  async #isDone(writes: number, outOfPatience: boolean): Promise<boolean> {
    const session = this.#session;
    const { live } = session;
    const timers = session.timers();
    const hasShortTimer = !!timers?.some((length) => length > 0 && length <= SHORT_TIMER);
    if (timers) this.#ticks = hasShortTimer && (this.#ticks || outOfPatience);
    if (hasShortTimer && !this.#ticks) {
      await live.nextChange(LOOK_INTERVAL);
      return false;
    }
    if (timers?.every((length) => length > LONGEST_PAINT_TIMER)) {
      // The terminal's answer to a query may be about to wake it.
      await setImmediate();
      return live.rests() && live.writes === writes && !live.exit;
    }
    try {
      await session.settle({ deadline: SETTLE_DEADLINE });
    } catch (error) {
      if (error instanceof Session.Timeout) return false;
      throw error;
    }
    return live.writes === writes && !live.exit;
  }

  /** Whether the program waits for its terminal. `asks` says that a scene sees a question. */
  #listens(asks: boolean): boolean {
    const { reading, group } = this.#readers.look();
    if (reading === "reads") return true;
    if (!this.#session.lineMode()?.canonical) {
      this.#rawGroup = group;
      return true;
    }
    if (reading === "registered") return asks || group !== this.#rawGroup;
    return reading === "unknown" && (asks || this.#scenes.state !== "shell(running)");
  }
}
