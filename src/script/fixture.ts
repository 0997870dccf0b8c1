import type { Entry } from "../recording/types.js";

export const FRAME_INTERVAL = 1000;
const CHUNK_BYTES = 64 * 1024;

/** One frame of a demo. */
export interface Moment {
  /** On the script's own clock. */
  time: number;
  /** Whether the steps since the frame before are hidden. */
  afterHidden: boolean;
  /** Whether the first input since then is a `run` step's line, which the demo had already typed. */
  afterRetyping: boolean;
}

export interface FixtureShape {
  /** For a demo. Other frames come at fixed intervals. */
  moments?: readonly Moment[];
  /** How many frames to keep. */
  frames: number;
  /** Whether what follows the last of them is complete, and so the same in every run. */
  ending: boolean;
}

/** Without the line of a `run`, whose keys the demo has already shown. */
function* withShownKeys(entries: Iterable<Entry>, moments: readonly Moment[]): Generator<Entry> {
  let [index, inputs] = [0, 0];
  for (const entry of entries) {
    if (entry.type === "frame") [index, inputs] = [index + 1, 0];
    const { afterRetyping } = moments[index] ?? {};
    if (entry.type !== "input" || !(afterRetyping && inputs++ === 0)) yield entry;
  }
}

/**
 * A real-time recording without what varies between runs: when things happened, how the output
 * was cut into chunks, and how far the program had got when the script ended.
 */
export function* fixtureEntries(entries: Iterable<Entry>, shape: FixtureShape): Generator<Entry> {
  let index = 0;
  let output: Uint8Array[] = [];
  let size = 0;
  // Markers and keys race with the output, so they are held until the next frame or resize.
  let held: Entry[] = [];
  const exits: Entry[] = [];
  const { moments = [] } = shape;
  const timed = (entry: Entry): Entry => {
    const time = (moments[index] ?? moments.at(-1))?.time ?? FRAME_INTERVAL * index;
    return { ...entry, time };
  };

  function* chunks(least: number): Generator<Entry> {
    if (size < least) return;
    let rest = Buffer.concat(output);
    for (; rest.length >= least; rest = rest.subarray(CHUNK_BYTES)) {
      yield timed({ type: "output", time: 0, data: rest.subarray(0, CHUNK_BYTES) });
    }
    [output, size] = [[rest], rest.length];
  }

  function* fixedPoint(...after: Entry[]): Generator<Entry> {
    yield* chunks(1);
    yield* [...held, ...after].map(timed);
    held = [];
  }

  for (const entry of withShownKeys(entries, moments)) {
    if (entry.type === "screen") continue;
    if (entry.type === "marker") held.push(entry);
    else if (entry.type === "exit") exits.push(entry);
    else if (index >= shape.frames && (!shape.ending || entry.type === "frame")) continue;
    else if (entry.type === "input") held.push(entry);
    else if (entry.type === "output") {
      output.push(entry.data);
      size += entry.data.length;
      yield* chunks(CHUNK_BYTES);
    } else {
      yield* fixedPoint(entry);
      if (entry.type === "frame") index++;
    }
  }
  yield* fixedPoint(...(shape.ending ? exits : []));
}

/** A real-time demo in which hidden steps take no time. */
export function* withoutHidden(entries: Iterable<Entry>, shape: FixtureShape): Generator<Entry> {
  let [index, skipped, nextTime] = [0, 0, 0];
  for (const entry of withShownKeys(entries, shape.moments ?? [])) {
    if (index >= shape.frames && !shape.ending) return;
    if (shape.moments?.[index]?.afterHidden) skipped = entry.time - nextTime;
    const time = entry.time - skipped;
    yield { ...entry, time };
    if (entry.type === "frame") [index, nextTime] = [index + 1, time + 1];
  }
}
