import { Emulator } from "../emulator/index.js";
import type { RecordingEvent, RecordingHeader } from "./types.js";

/** The terminal as it was when a recording began. */
export function emulatorFor(header: RecordingHeader): Emulator {
  const { columns, rows, scrollback, theme, capabilities } = header;
  return new Emulator({ columns, rows, scrollback, theme, capabilities });
}

/** Returns whether the event is one that acts on a terminal. */
export function applyEvent(emulator: Emulator, event: RecordingEvent): boolean {
  if (event.type === "output") emulator.write(event.data);
  else if (event.type === "resize") emulator.resize(event.columns, event.rows);
  else if (event.type === "theme") emulator.setTheme(event.theme);
  else return false;
  return true;
}
