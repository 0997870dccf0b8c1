import type { ByteSource } from "../files/byte-source.js";
import { escapeControls } from "../model/index.js";
import { type Cast, readCast } from "./cast-reader.js";
import { cutShort } from "./damage.js";
import { ScreenTaker } from "./screen-taker.js";
import { emptySummary, tally } from "./summary.js";
import type { Entry, Frame, RecordingEvent, RecordingHeader, Source } from "./types.js";

/** Adds a frame after each moment that leaves a whole screen. `frameAt` must take or skip it. */
function* withFrames<Made>(
  events: Iterable<RecordingEvent>,
  taker: ScreenTaker,
  frameAt: (time: number) => Made,
): Generator<RecordingEvent | Made> {
  try {
    for (const event of events) {
      while (taker.due < event.time) yield frameAt(taker.due);
      taker.apply(event);
      yield event;
    }
    while (taker.due < Infinity) yield frameAt(taker.due);
  } finally {
    taker.close();
  }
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
    const warn = (cause: string) => this.warnings.push(escapeControls(`${bytes.name}: ${cause}`));
    const { columns, rows } = this.header;
    if (this.#cast.sizeless) warn(`the header gives a size of 0, so ${columns}x${rows} is used`);
    let sizeless: string | undefined;
    const events = this.#cast.events({
      onCut: (place) => cuts.push(place),
      onSizeless(place) {
        sizeless ??= place;
      },
    });
    const taker = new ScreenTaker(this.header, false);
    const skip = (time: number) => {
      taker.skip();
      return { type: "frame" as const, time };
    };
    for (const entry of withFrames(events, taker, skip)) {
      tally(this.summary, entry.type, entry.time, entry.type === "output" ? entry.data.length : 0);
    }
    if (sizeless) warn(`${sizeless} resizes to 0, so the size before it is kept`);
    for (const place of cuts) {
      this.warnings.push(cutShort(bytes.name, `cut short at ${place}`, this.summary.frames));
    }
  }

  events(): Iterable<RecordingEvent> {
    return this.#cast.events();
  }

  *entries(): Generator<Entry> {
    const taker = new ScreenTaker(this.header);
    let index = 0;
    yield* withFrames(this.events(), taker, (time): Frame => {
      return { type: "frame", time, index: index++, snapshot: taker.take(time) };
    });
  }

  *framesFrom(): Generator<Frame> {
    for (const entry of this.entries()) if (entry.type === "frame") yield entry;
  }
}
