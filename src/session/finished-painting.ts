import { now } from "../live/clock.js";
import { stableCondition } from "./conditions.js";
import { Timeout } from "./errors.js";
import type { SessionState } from "./state.js";
import type { Transport } from "./transport.js";
import { waitUntil } from "./wait.js";

/** Longer than the usual debounce of a repaint. */
const STILL_FOR = 300;
/** A timer longer than this is for something else than the paint in hand. */
const LONGEST_PAINT_TIMER = 1000;
/** A program that ticks for ever never gives a surer screen than it has by now. */
const GIVE_UP_AFTER = 1500;
const LOOK_INTERVAL = 20;

/** A slower and surer `settle`, for a screen that is about to be stored as the right one. */
export async function finishPainting(state: SessionState, transport: Transport): Promise<void> {
  await transport.settle(state.deadline);
  const end = now() + GIVE_UP_AFTER;
  const still = stableCondition(
    state,
    STILL_FOR,
    () => !transport.timers()?.some((length) => length <= LONGEST_PAINT_TIMER) && transport.rests(),
  );
  const holds = (): boolean => still.holds() || now() >= end;
  const expected = "the program to finish painting";
  await waitUntil(
    state,
    { expected, holds, lookAgainIn: () => LOOK_INTERVAL },
    GIVE_UP_AFTER + state.deadline,
  );
  await transport.settle(state.deadline);
  state.failures.throwUnseen();
}

/** A longer timer is not part of the reaction to an input. */
const LONGEST_REACTION_TIMER = 550;

/** Waits until the program has exited, or sleeps with no short timer. False if it never did. */
export async function finishReacting(state: SessionState, transport: Transport): Promise<boolean> {
  await transport.step();
  const holds = (): boolean =>
    state.live.exit !== null ||
    (!transport.timers()?.some((length) => length <= LONGEST_REACTION_TIMER) && transport.rests());
  const condition = { expected: "the program to finish reacting", holds, lookAgainIn: () => 5 };
  try {
    if (!holds()) await waitUntil(state, condition, LONGEST_REACTION_TIMER);
    return true;
  } catch (error) {
    if (error instanceof Timeout) return false;
    throw error;
  }
}
