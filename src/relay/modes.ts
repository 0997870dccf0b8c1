import type { Emulator } from "../emulator/index.js";
import { RESET_COLORS } from "../recording/playback.js";

/** Private modes that a shell does not expect to find on. The first would hold back the rest. */
const USUALLY_OFF = [
  2026, 1, 5, 9, 66, 1000, 1002, 1003, 1004, 1005, 1006, 1015, 1016, 2004, 2031, 2048,
];
const REVERSE_WRAP = 45;
const KITTY_KEYBOARD_OFF = "\x1b[<99u\x1b[=0u";

/** What undoes the modes that a program left on. Empty if it cleaned up. Spoils the emulator. */
export function undoModes(emulator: Emulator): string {
  let sequences = "";
  const undo = (needed: unknown, sequence: string): void => {
    if (!needed) return;
    sequences += sequence;
    emulator.write(sequence);
  };
  // CAN ends a sequence that the program died in the middle of.
  undo(!emulator.native.atGround, "\x18");
  for (const mode of USUALLY_OFF)
    undo(emulator.mode(mode), mode === 66 ? "\x1b>" : `\x1b[?${mode}l`);
  // Each screen has its own keyboard flags.
  undo(emulator.modes.kittyKeyboard, KITTY_KEYBOARD_OFF);
  // Resetting the margins homes the cursor, which leaving the alternate screen then restores.
  undo(emulator.modes.alternateScreen, "\x1b[r\x1b[?1049l");
  const { kittyKeyboard, modifyOtherKeys, cursorVisible, autoWrap, insert } = emulator.modes;
  undo(kittyKeyboard, KITTY_KEYBOARD_OFF);
  undo(modifyOtherKeys, "\x1b[>4;0m");
  undo(!cursorVisible, "\x1b[?25h");
  undo(!autoWrap, "\x1b[?7h");
  undo(insert, "\x1b[4l");
  // No getter has the pen, but what it draws shows it.
  emulator.write("\x1b[Hq");
  const { styled, hyperlink, text } = emulator.screen.cell(0, 0);
  undo(styled, "\x1b[0m");
  undo(hyperlink, "\x1b]8;;\x1b\\");
  undo(text !== "q", "\x1b(B\x0f");
  return sequences;
}

/** Resets more, and whether or not it was set: a recording may be stopped anywhere. */
export function resetModes(emulator: Emulator): string {
  const { alternate, colors } = emulator.snapshot();
  return [
    // Ends a sequence that the recording stopped in the middle of.
    "\x1b\\",
    alternate ? `${KITTY_KEYBOARD_OFF}\x1b[?1049l` : "",
    KITTY_KEYBOARD_OFF,
    // Resetting margins or origin mode homes the cursor, and restoring it restores origin mode.
    emulator.modes.origin ? "\x1b[?6l\x1b[r\x1b[999H" : "",
    "\x1b7\x1b[?69l\x1b[r\x1b8",
    ...[...USUALLY_OFF, REVERSE_WRAP].map((mode) => `\x1b[?${mode}l`),
    "\x1b>\x1b[>4;0m\x1b[4l\x1b[20l\x1b[?7h\x1b[?25h\x1b[0 q\x1b(B\x0f\x1b]8;;\x1b\\\x1b[0m",
    colors ? RESET_COLORS : "",
  ].join("");
}
