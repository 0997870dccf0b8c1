import { now } from "../live/clock.js";
import { DURATIONS, GOALS } from "../pacing/index.js";
import type { AttachedScenes } from "../scene/index.js";
import type { Session } from "../session/index.js";
import type { Status } from "./reply.js";

/** How long to wait for a program that is not ready for input, while it sleeps and in all. */
export interface Patience {
  asleep?: number;
  working?: number;
  signal?: AbortSignal;
}

/** Says whether a program is waiting for the user, and waits until it is. */
export class Readiness {
  readonly #session: Session;
  readonly #scenes: AttachedScenes;
  /** The job that was last seen with the terminal in raw mode. */
  #rawGroup: number | undefined;

  constructor(session: Session, scenes: AttachedScenes) {
    this.#session = session;
    this.#scenes = scenes;
  }

  /** As it is this instant. */
  status(): Status {
    const { live } = this.#session;
    const idle = !live.exit && live.flushAndSeeIfIdle();
    if (live.exit) return { state: "exited", exit: live.exit };
    if (!idle || live.paintingFor > 0) return { state: "busy" };
    this.#scenes.catchUp();
    const question = this.#scenes.pending;
    if (this.#scenes.state === "prompt(busy)" || !this.#listens(!!question))
      return { state: "busy" };
    return question ? { state: "asking", question } : { state: "ready" };
  }

  /** Whether another job has the terminal, as a command that a shell runs does. */
  get hasJob(): boolean {
    const { group } = this.#session.foreground();
    return group !== undefined && group !== this.#session.pid;
  }

  /** Resolves once the program waits for input or has exited, or with "busy" after a while. */
  async reaction(patience: Patience = {}): Promise<Status> {
    const { asleep = DURATIONS.asleepElsewhere, working = DURATIONS.computing, signal } = patience;
    const { live } = this.#session;
    const unless = (): boolean => !!signal?.aborted;
    let asleepFor = 0;
    for (let began = now(), last = began; ; ) {
      const idle = live.flushAndSeeIfIdle();
      let status = this.status();
      if (idle) asleepFor += now() - last;
      last = now();
      if (status.state !== "busy") {
        const limit = began + working - last;
        await this.#session.finishReacting({ goal: GOALS.reactedBriefly, limit, unless });
        if (live.emulator.closed) throw new Error("the session was closed");
        const finished = this.status();
        // An animation may be caught in the middle of a frame.
        if (finished.state !== "busy" || now() - began < working) status = finished;
        if (status.state !== "busy") return status;
      }
      if (unless() || asleepFor >= asleep || last - began >= working) return status;
      await live.nextChange(DURATIONS.poll);
      if (live.emulator.closed) throw new Error("the session was closed");
    }
  }

  /** Whether the program waits for its terminal. `asks` says that a scene sees a question. */
  #listens(asks: boolean): boolean {
    const { reading, group } = this.#session.foreground();
    if (reading === "reads") return true;
    if (!this.#session.lineMode()?.canonical) {
      this.#rawGroup = group;
      return true;
    }
    if (reading === "registered") return asks || group !== this.#rawGroup;
    return reading === "unknown" && (asks || this.#scenes.state !== "shell(running)");
  }
}
