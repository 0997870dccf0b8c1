import { now, turn } from "../../live/clock.js";
import { DURATIONS, type Probe, type Sample } from "../../pacing/index.js";
import type { SessionState } from "../state.js";
import type { AppTimers } from "./app-timers.js";

/** React takes a turn to render and another for its effects, which may set state again. */
const QUIET_TURNS = 4;
const MAX_TURNS = 100;

/** Samples an app in memory for the pacer. It is asleep once the event loop turns with no output. */
export class AppProbe implements Probe {
  readonly inMemory = true;
  readonly now = now;
  readonly details: Probe["details"];
  readonly #state: SessionState;
  readonly #timers: AppTimers;
  #busy = false;
  /** The start of a turn that has just ended, in which each timer that was due has run. */
  #turnedAt: number | undefined;

  /** `listens` says whether the app waits for a key, or there is none to wait for. */
  constructor(state: SessionState, timers: AppTimers, listens: () => boolean) {
    this.#state = state;
    this.#timers = timers;
    this.details = {
      timers: () => timers.recent(),
      olderTimers: () => timers.older(),
      unownedTimers: () => timers.unowned(),
      reading: listens,
      pollInterval: () => 0,
      socket: () => false,
      canonical: () => false,
      relayed: () => false,
    };
  }

  /** Lets the app do the work in hand. */
  async runTurns(): Promise<number> {
    const activity = (): number => this.#state.live.writes + this.#timers.activity;
    let [quiet, turnedAt] = [0, 0];
    for (let turns = 0; quiet < QUIET_TURNS && turns < MAX_TURNS; turns++) {
      const before = activity();
      turnedAt = now();
      await turn();
      quiet = before === activity() ? quiet + 1 : 0;
    }
    this.#busy = quiet < QUIET_TURNS;
    return turnedAt;
  }

  /** A stream hands over its input within a turn. */
  async unread(): Promise<boolean> {
    this.#turnedAt = await this.runTurns();
    return false;
  }

  sample(): Sample {
    const time = this.#turnedAt ?? now();
    this.#turnedAt = undefined;
    const over = this.#state.closed || this.#state.live.exit;
    return { time, state: over ? "exited" : this.#busy ? "busy" : "asleep" };
  }

  // Writes are synchronous, so nothing is ever on its way.
  flush(): void {}

  async sleep(waitingSince: number, until: number | undefined): Promise<void> {
    const briefly = Math.min((now() - waitingSince) / 10, DURATIONS.poll);
    if (!this.#busy)
      await this.#state.live.nextChange(until === undefined ? briefly : until - now());
    this.#turnedAt = await this.runTurns();
  }
}
