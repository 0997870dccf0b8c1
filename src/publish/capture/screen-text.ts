import { Emulator, withEmulator } from "../../emulator/index.js";
import { FileError } from "../../files/errors.js";
import { glyphsOf, lineAt, MAX_COLUMNS, MAX_ROWS } from "../../model/index.js";
import { encodeRecording } from "../../recording/writer.js";

export const MAX_SCREEN_BYTES = 4 * 1024 * 1024;
const NARROWEST = 40;

/** A recording of one frame, from a screen's text with or without colours. */
export function recordingOfScreen(name: string, given: string): Buffer {
  const lines = given.trimEnd().split(/\r?\n/, MAX_ROWS + 1);
  if (lines.join("") === "") throw new FileError(name, "the screen is empty");
  const emulator = new Emulator({ columns: MAX_COLUMNS, rows: MAX_ROWS, scrollback: 1 });
  return withEmulator(emulator, () => {
    emulator.write(`\x1b[?25l${lines.join("\r\n")}`);
    const wide = emulator.snapshot();
    if (wide.lines.length > MAX_ROWS) {
      throw new FileError(name, `a screen has at most ${MAX_ROWS} rows`);
    }
    const widths = wide.lines.map((_, index) =>
      glyphsOf(lineAt(wide, index)).reduce((sum, glyph) => sum + (glyph.wide ? 2 : 1), 0),
    );
    const columns = Math.max(NARROWEST, ...widths);
    const cursor = { x: 0, y: 0, visible: false };
    const rows = wide.lines.length;
    const snapshot = { ...wide, cols: columns, rows, cursor, screenTop: undefined, timestamp: 0 };
    const header = { columns, rows, scrollback: 0, framesOnly: true };
    return encodeRecording(header, [{ type: "frame", time: 0, index: 0, snapshot }]);
  });
}
