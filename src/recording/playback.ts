import { paintGrid } from "../emulator/index.js";
import { CONTROLS, gridOf, type Snapshot } from "../model/index.js";
import type { Recording } from "./recording.js";
import type { RecordingEvent } from "./types.js";

export const RESET_COLORS = "\x1b]104\x1b\\\x1b]110\x1b\\\x1b]111\x1b\\\x1b]112\x1b\\";

/** The sequences that turn one screen into another. */
export function paint(before: Snapshot | null, snapshot: Snapshot): string {
  const { alternate, colors, title = "" } = snapshot;
  let output = "";
  if (alternate !== !!before?.alternate) output += `\x1b[?1049${alternate ? "h" : "l"}`;
  if (before?.colors && JSON.stringify(before.colors) !== JSON.stringify(colors)) {
    output += RESET_COLORS;
  }
  if (title !== (before?.title ?? "")) {
    output += `\x1b]2;${title.replace(CONTROLS, "")}\x1b\\`;
  }
  return output + paintGrid(gridOf(snapshot));
}

/** The events that show a recording on a terminal. Without stored output, frames are painted. */
export function* playback({ header, source }: Recording): Generator<RecordingEvent> {
  if (!header.framesOnly) return yield* source.events();
  let { columns, rows } = header;
  let before: Snapshot | null = null;
  for (const entry of source.entries()) {
    if (entry.type === "marker" || entry.type === "exit" || entry.type === "input") yield entry;
    if (entry.type !== "frame" && entry.type !== "screen") continue;
    const { time, snapshot } = entry;
    if (snapshot.cols !== columns || snapshot.rows !== rows) {
      [columns, rows] = [snapshot.cols, snapshot.rows];
      yield { type: "resize", time, columns, rows };
    }
    yield { type: "output", time, data: Buffer.from(paint(before, snapshot)) };
    before = snapshot;
  }
}
