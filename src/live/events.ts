import type { Emulator } from "../emulator/index.js";
import type { ThemeColors } from "../model/index.js";

/** Plain data for one thing that happened in a terminal, as sinks hear it and recordings store it. */
export type TerminalEvent =
  /** Input is keys, mouse, paste and focus, but not the terminal's replies and not a secret. */
  | { type: "output" | "input"; data: Uint8Array }
  | { type: "resize"; columns: number; rows: number }
  | { type: "theme"; theme: ThemeColors }
  | { type: "exit"; code: number | null; signal: string | null };

/** Returns whether the event is one that acts on a terminal. */
export function applyEvent(
  emulator: Emulator,
  event: TerminalEvent | { type: "marker" | "screen" },
): boolean {
  if (event.type === "output") emulator.write(event.data);
  else if (event.type === "resize") emulator.resize(event.columns, event.rows);
  else if (event.type === "theme") emulator.setTheme(event.theme);
  else return false;
  return true;
}
