import { DURATIONS, GOALS } from "../../pacing/index.js";
import type { SessionState } from "../state.js";
import type { Transport } from "../transport.js";

/** A program that has finished reacting with echo on means to echo. The secret is still masked. */
const GOAL = { ...GOALS.reacted, longestTimer: DURATIONS.slowTimer, still: DURATIONS.frame };

/** A program may prompt first and turn echo off after, which shows and discards what came between. */
export async function untilEchoIsOff(state: SessionState, transport: Transport): Promise<void> {
  const isOff = (): boolean => !state.lineMode()?.echo;
  if (!isOff()) await transport.pacer.wait(GOAL, { giveUp: isOff, changedAt: (latest) => latest });
}
