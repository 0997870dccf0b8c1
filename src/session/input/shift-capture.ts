import type { MouseAction } from "../../emulator/index.js";
import type { SessionState } from "../state.js";

/** XTSHIFTESCAPE, or the reset that undoes it. libghostty-vt does not give out its state. */
const SHIFT_CAPTURE = /\x1b\[>([01]?)s|\x1bc/g;

/** The Ghostty app selects text on Shift and a button, unless the program has asked for those. */
export function warnOfShiftClick(state: SessionState, mouse: MouseAction): void {
  const { action, button, modifiers } = mouse;
  if (action !== "press" || button?.startsWith("wheel")) return;
  if (!modifiers?.some((name) => name.toLowerCase() === "shift")) return;
  if ([...state.feed.text.matchAll(SHIFT_CAPTURE)].at(-1)?.[1] === "1") return;
  state.warn(
    "A click with Shift was sent, but the Ghostty app keeps those for selecting text unless the " +
      "program asks for them with CSI > 1 s.",
  );
}
