import type { ByteSource } from "../files/byte-source.js";
import { type Cast, readCast } from "./cast-reader.js";
import { cutShort } from "./damage.js";
import { applyEvent, emulatorFor } from "./emulation.js";
import { emptySummary, tally } from "./summary.js";
import type { Entry, Frame, RecordingEvent, RecordingHeader, Source } from "./types.js";

/** Adds a frame after each moment at which the screen may have changed. */
function* withFrames(
  events: Iterable<RecordingEvent>,
): Generator<RecordingEvent | Pick<Frame, "type" | "time">> {
  let due: number | null = null;
  for (const event of events) {
    if (due !== null && event.time > due) {
      yield { type: "frame", time: due };
      due = null;
    }
    yield event;
    if (event.type === "output" || event.type === "resize") due = event.time;
  }
  if (due !== null) yield { type: "frame", time: due };
}

/** Reads an asciicast. It stores no frames, so they are made by emulating it from the start. */
export class CastSource implements Source {
  readonly header: RecordingHeader;
  readonly warnings: string[] = [];
  readonly summary = emptySummary();
  readonly #cast: Cast;

  constructor(bytes: ByteSource) {
    this.#cast = readCast(bytes);
    this.header = this.#cast.header;
    const cuts: string[] = [];
    for (const entry of withFrames(this.#cast.events((place) => cuts.push(place)))) {
      tally(this.summary, entry.type, entry.time, entry.type === "output" ? entry.data.length : 0);
    }
    for (const place of cuts) {
      this.warnings.push(cutShort(bytes.name, `cut short at ${place}`, this.summary.frames));
    }
  }

  events(): Iterable<RecordingEvent> {
    return this.#cast.events();
  }

  *entries(): Generator<Entry> {
    const emulator = emulatorFor(this.header);
    try {
      const sampler = emulator.createSampler();
      let index = 0;
      for (const entry of withFrames(this.events())) {
        if (entry.type === "frame") {
          yield { ...entry, index: index++, snapshot: sampler.take(entry.time) };
        } else {
          applyEvent(emulator, entry);
          yield entry;
        }
      }
    } finally {
      emulator.close();
    }
  }

  *framesFrom(): Generator<Frame> {
    for (const entry of this.entries()) if (entry.type === "frame") yield entry;
  }
}
