// What a demo did between `hide` and `show` leaves only the screen that it ended on.
import { applyEvent } from "../live/events.js";
import { gridOf, type Snapshot, sameGrid, screenTopOf } from "../model/index.js";
import { emulatorFor } from "../recording/emulation.js";
import { paint } from "../recording/playback.js";
import type { Entry, RecordingHeader } from "../recording/types.js";
import type { Moment } from "./fixture.js";

const CLEAR_SCROLLBACK = "\x1b[3J";
/** Scroll margins, origin mode, insertion and a lack of wrapping would each misplace a repaint. */
const PLAIN_MODES = "\x18\x1b[r\x1b[?6l\x1b[4l\x1b[?7h\x1b(B";

const looksTheSame = (a: Snapshot, b: Snapshot): boolean =>
  a.alternate === b.alternate && a.title === b.title && sameGrid(gridOf(a), gridOf(b));

/** Each entry that is kept, with whether it is the frame at which a hidden part ends. */
function* shownEntries(entries: Iterable<Entry>, moments: readonly Moment[]) {
  let index = 0;
  for (const entry of entries) {
    const hidden = !!moments[index]?.afterHidden;
    if (entry.type === "frame") index++;
    if (hidden && ["output", "input", "screen"].includes(entry.type)) continue;
    yield { entry, endsHidden: hidden && entry.type === "frame" };
  }
}

function withoutScrollback({ screenTop, details, ...snapshot }: Snapshot): Snapshot {
  const top = screenTopOf({ ...snapshot, screenTop });
  const { lines, linesOffset } = snapshot;
  return {
    ...snapshot,
    lines: lines.slice(top),
    linesOffset: linesOffset === null ? null : linesOffset + top,
    ...(details && { details: details.slice(top) }),
  };
}

/** A second terminal gets only what is kept, and is repainted wherever that leaves it different. */
function* repainted(
  header: RecordingHeader,
  entries: Iterable<Entry>,
  moments: readonly Moment[],
): Generator<Entry> {
  const emulator = emulatorFor(header);
  // Each sample moves a series on, and `verify` takes just one for a frame.
  const [frames, looks] = [emulator.createSampler(), emulator.createSampler()];
  try {
    for (const { entry, endsHidden } of shownEntries(entries, moments)) {
      if (entry.type !== "frame") {
        applyEvent(emulator, entry);
        yield entry;
        continue;
      }
      const { time, snapshot } = entry;
      const shown = looks.take(time);
      if (endsHidden || !looksTheSame(shown, snapshot)) {
        const repaint = PLAIN_MODES + paint(shown, snapshot) + (endsHidden ? CLEAR_SCROLLBACK : "");
        const data = Buffer.from(repaint);
        emulator.write(data);
        yield { type: "output", time, data };
      }
      yield { ...entry, snapshot: frames.take(time) };
    }
  } finally {
    emulator.close();
  }
}

export function* withoutHiddenParts(
  header: RecordingHeader,
  entries: Iterable<Entry>,
  moments: readonly Moment[],
): Generator<Entry> {
  if (!moments.some(({ afterHidden }) => afterHidden)) return yield* entries;
  if (!header.framesOnly) return yield* repainted(header, entries, moments);
  for (const { entry } of shownEntries(entries, moments))
    yield "snapshot" in entry ? { ...entry, snapshot: withoutScrollback(entry.snapshot) } : entry;
}
