import { Emulator } from "../emulator/index.js";
import type { RecordingHeader } from "./types.js";

/** The terminal as it was when a recording began. */
export function emulatorFor(header: RecordingHeader): Emulator {
  const { columns, rows, scrollback, theme, capabilities } = header;
  return new Emulator({ columns, rows, scrollback, theme, capabilities });
}
