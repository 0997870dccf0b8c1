import fc from "fast-check";
import { Emulator } from "../emulator/index.js";
import { outputPieces, smallSize } from "../emulator/streams.support.js";
import { FileError } from "../files/errors.js";
import { Recording } from "./index.js";
import { encodeRecording } from "./writer.js";

/** A recording of steps (output text, or a size), with a frame after each, a second apart. */
export function recorded(steps, options = {}) {
  const terminal = { columns: 20, rows: 4, scrollback: 3, ...options };
  const { columns, rows, scrollback, theme, capabilities } = terminal;
  const emulator = new Emulator({ columns, rows, scrollback, theme, capabilities });
  const entries = steps.flatMap((step, index) => {
    const time = 1000 * index;
    const event =
      typeof step === "string"
        ? { type: "output", time, data: Buffer.from(step) }
        : { type: "resize", time, ...step };
    if (typeof step === "string") emulator.write(event.data);
    else emulator.resize(step.columns, step.rows);
    const snapshot = { ...emulator.snapshot(), timestamp: time };
    const frame = { type: "frame", time, index, snapshot };
    return terminal.framesOnly || terminal.redacted ? [frame] : [event, frame];
  });
  emulator.close();
  const snapshots = entries.flatMap((entry) => entry.snapshot ?? []);
  return { header: terminal, entries, snapshots, bytes: encodeRecording(terminal, entries) };
}

export const someSteps = fc.array(
  fc.oneof(
    { weight: 6, arbitrary: outputPieces.map((pieces) => pieces.slice(0, 25).join("")) },
    fc.constantFrom("\x1b]2;a title\x07", "\x1b]2;\x07", "\x1b]104\x07", "\r\n\n\n\n\n\n"),
    smallSize,
  ),
  { maxLength: 12 },
);

/** All that reading a file gives. Any error but a clear one is thrown. */
export async function outcomeOf(bytes, name = "a.dump") {
  const outcome = { frames: [], warnings: [], error: null };
  try {
    const recording = await Recording.fromBytes(Buffer.from(bytes), name);
    outcome.warnings = recording.warnings;
    for (const snapshot of recording.snapshots()) outcome.frames.push(snapshot);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    outcome.error = error.message;
  }
  return outcome;
}
