import { withEmulator } from "../emulator/index.js";
import { applyEvent } from "../live/events.js";
import type { Snapshot } from "../model/index.js";
import { sameSnapshot } from "./diff.js";
import { DumpSource } from "./dump-source.js";
import { emulatorFor } from "./emulation.js";
import type { Recording } from "./recording.js";
import type { Frame } from "./types.js";

export interface Mismatch {
  recorded: Frame;
  emulated: Snapshot;
}

/** Whether it stores both output and frames, so that the two can be compared. */
export function canReemulate({ header }: Recording): boolean {
  return header.format === "ghostspec" && !header.framesOnly;
}

/** Reads everything, throwing on damage. Returns the first frame that the output does not give. */
export function verifyRecording(
  recording: Recording,
  onFrame?: (index: number) => void,
): Mismatch | null {
  const { header, source } = recording;
  if (source instanceof DumpSource) source.checkSeal();
  if (!canReemulate(recording)) {
    for (const entry of source.entries()) if (entry.type === "frame") onFrame?.(entry.index);
    return null;
  }
  return withEmulator(emulatorFor(header), (emulator) => {
    const sampler = emulator.createSampler();
    let offsetsLost = false;
    for (const entry of source.entries()) {
      if (entry.type !== "frame") {
        applyEvent(emulator, entry);
        continue;
      }
      onFrame?.(entry.index);
      const emulated = sampler.take(entry.time);
      // After a resize, offsets count from whenever the recorder next looked, which is not stored.
      offsetsLost ||= emulated.linesOffset === null;
      if (offsetsLost) emulated.linesOffset = entry.snapshot.linesOffset;
      if (!sameSnapshot(entry.snapshot, emulated)) return { recorded: entry, emulated };
    }
    return null;
  });
}
