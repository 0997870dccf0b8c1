import { now } from "../../live/clock.js";
import type { SessionState } from "../state.js";
import type { Transport } from "../transport.js";

/** A program that rests on no timer for this long is reading with echo on, and means to. */
const AT_REST = 100;
/** For a program that stays busy or cannot be watched. A secret that is echoed is still masked. */
const LONGEST_WAIT = 1000;
const LOOK_INTERVAL = 10;

/** A program may prompt first and turn echo off after, which shows and discards what came between. */
export async function untilEchoIsOff(state: SessionState, transport: Transport): Promise<void> {
  const began = now();
  let busyAt = began;
  while (state.lineMode()?.echo && !state.closed && !state.live.exit) {
    if (!transport.rests() || transport.timers()?.length !== 0) busyAt = now();
    if (now() - busyAt >= AT_REST || now() - began >= LONGEST_WAIT) return;
    await state.live.nextChange(LOOK_INTERVAL);
  }
}
