import { unlessThrown } from "../files/unless.js";
import { now, turn } from "../live/clock.js";
import { currentGrid, freezeGrid, type Grid, Screen, sameGrid } from "../model/index.js";
import {
  DURATIONS,
  GOALS,
  type Goal,
  kindOf,
  type Outcome,
  type Pacer,
  type WaitLimits,
} from "../pacing/index.js";
import type { SessionState } from "./state.js";
import {
  type Condition,
  type Expectation,
  explainWhile,
  throwIfCutShort,
  waitError,
  waitUntil,
} from "./wait.js";

export interface ReactionOptions {
  /** `GOALS.reacted` if left out. */
  goal?: Goal;
  /** Gives up after this many milliseconds, if pacing has not by then. */
  limit?: number;
  /** Gives up as soon as this is true. */
  unless?(): boolean;
}

function heldOn(condition: Condition, before: Grid): boolean | undefined {
  // It throws for a place that the screen did not have before a resize.
  return condition.heldOn && !!unlessThrown(() => condition.heldOn?.(Screen.over(() => before)));
}

/** The waits that depend on whether a session's program has finished reacting to its input. */
export class Reactions {
  readonly #state: SessionState;
  readonly #pacer: Pacer;
  /** The screen as the last input met it. The start counts as an input. */
  #before: Grid;

  constructor(state: SessionState, pacer: Pacer) {
    this.#state = state;
    this.#pacer = pacer;
    this.#before = this.#freeze();
    let earlier = this.#before;
    state.live.subscribe({
      beforeInput: () => {
        [earlier, this.#before] = [this.#before, this.#freeze()];
      },
      input: ({ data }) => {
        // Letting go of a key or a button is part of the press.
        if (kindOf(data, () => false) === "release") this.#before = earlier;
      },
    });
  }

  /** Never throws. Resolves to whether the program came to rest. */
  async finish({ goal = GOALS.reacted, limit, unless }: ReactionOptions = {}): Promise<boolean> {
    return (await this.#wait(goal, { limit, giveUp: unless })) === "at rest";
  }

  /**
   * Waits until the condition holds. If it is an absence, or held before the last input too, the
   * screen may only be the old one, so it must also hold once the program has finished reacting.
   */
  async verify(condition: Condition, deadline: number, signal?: AbortSignal): Promise<void> {
    const state = this.#state;
    const before = this.#before;
    let end = now() + deadline;
    let failed = false;
    const holds = (): boolean => {
      const result = condition.holds();
      failed ||= !result;
      return result;
    };
    await waitUntil(state, { ...condition, holds }, deadline, signal);
    if (!condition.absence && !(heldOn(condition, before) ?? !failed)) return;
    const goal = { ...GOALS.reacted, start: deadline };
    for (let isLate = false; ; isLate = now() >= end) {
      const began = now();
      await this.#waitOrThrow(condition, goal, signal);
      if (state.live.paintingFor === 0 && condition.holds()) return;
      // What the program is given to show itself is not taken from the deadline.
      if (!isLate) end += now() - began;
      await waitUntil(state, condition, deadline, signal, end);
      if (isLate) return;
    }
  }

  /** Until it has finished reacting and its screen is still. Throws if that outlasts the deadline. */
  async settle(deadline: number, signal?: AbortSignal): Promise<void> {
    const state = this.#state;
    const still = state.command ? DURATIONS.still : DURATIONS.stillInMemory;
    const expected = state.command ? "the program to come to rest" : "the app to stop writing";
    // Waits for timers and for silence are ours, and end by themselves.
    const isLate: WaitLimits["giveUp"] = ({ busy = 0, changing = 0 }) =>
      busy + changing > deadline + still;
    const goal = { ...GOALS.reacted, still, strict: true };
    if ((await this.#waitOrThrow({ expected }, goal, signal, isLate)) === "given up")
      throw waitError(state, { expected }, "timeout", `, and timed out after ${deadline} ms`);
  }

  /** A slower and surer `settle`, for a screen that is about to be stored as the right one. */
  async finishPainting(): Promise<void> {
    const { deadline, failures } = this.#state;
    await this.settle(deadline);
    // A program that ticks for ever never gives a surer screen than it has by then.
    await this.finish({ goal: GOALS.painted, limit: DURATIONS.restless });
    await this.settle(deadline);
    failures.throwUnseen();
  }

  async #waitOrThrow(
    condition: Expectation,
    goal: Goal,
    signal: AbortSignal | undefined,
    isLate?: WaitLimits["giveUp"],
  ): Promise<Outcome> {
    const state = this.#state;
    const wake = (): void => state.live.notify();
    signal?.addEventListener("abort", wake);
    const stopExplaining = explainWhile(state, condition);
    try {
      const giveUp: WaitLimits["giveUp"] = (spent) => !!(signal?.aborted || isLate?.(spent));
      const outcome = await this.#wait(goal, { giveUp });
      throwIfCutShort(state, condition, signal);
      return outcome;
    } finally {
      stopExplaining();
      signal?.removeEventListener("abort", wake);
    }
  }

  async #wait(goal: Goal, limits: WaitLimits): Promise<Outcome> {
    const { replies, deadline } = this.#state;
    const end = now() + (limits.limit ?? Infinity);
    let { sent } = replies;
    let outcome = await this.#pace(goal, limits);
    // Only the answers that are held back by now, since a program may ask again at each.
    const { held, dueAt: replyAt } = replies;
    if (goal.type !== "finished" || replyAt > now() + deadline) return outcome;
    // The last wait must begin after the last answer, or it may not have seen the reaction.
    while (sent < held && outcome !== "given up" && now() < end && !this.#state.live.exit) {
      await turn();
      ({ sent } = replies);
      outcome = await this.#pace({ ...goal, replyAt }, { ...limits, limit: end - now() });
    }
    return outcome;
  }

  #pace(goal: Goal, limits: WaitLimits): Promise<Outcome> {
    const { live, emulator } = this.#state;
    let last: { grid: Grid; time: number } | undefined;
    // A timer of no length may have been set just now, so that short a stillness counts from here.
    const isBrief = goal.type === "finished" && goal.still === DURATIONS.stillInMemory;
    const since = isBrief ? now() : -Infinity;
    const changedAt = (latest: number): number => {
      if (!last || !sameGrid(last.grid, currentGrid(emulator.screen)))
        last = { grid: this.#freeze(), time: latest };
      // What an open synchronized update holds is not on the screen yet.
      if (live.paintingFor > 0) last.time = now();
      return Math.max(last.time, since);
    };
    const watchesScreen = goal.type === "finished" && goal.still !== undefined;
    return this.#pacer.wait(goal, watchesScreen ? { ...limits, changedAt } : limits);
  }

  #freeze(): Grid {
    return freezeGrid(currentGrid(this.#state.emulator.screen));
  }
}
