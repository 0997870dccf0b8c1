import { now } from "../live/clock.js";
import { stableCondition } from "./conditions.js";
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
