import type { Entry } from "../recording/types.js";

const FRAME_INTERVAL = 1000;
const CHUNK_BYTES = 64 * 1024;

export interface FixtureShape {
  /** How many frames to keep. */
  frames: number;
  /** Whether what follows the last of them is complete, and so the same in every run. */
  ending: boolean;
}

/**
 * A real-time recording without what varies between runs: when things happened, how the output
 * was cut into chunks, and how far the program had got when the script ended.
 */
export function* fixtureEntries(entries: Iterable<Entry>, shape: FixtureShape): Generator<Entry> {
  let index = 0;
  let output: Uint8Array[] = [];
  let size = 0;
  // Where these fall among the output is a race, so each waits for the next fixed point.
  let markers: Entry[] = [];
  const exits: Entry[] = [];
  const timed = (entry: Entry): Entry => ({ ...entry, time: FRAME_INTERVAL * index });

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
    yield* [...markers, ...after].map(timed);
    markers = [];
  }

  for (const entry of entries) {
    if (entry.type === "marker") markers.push(entry);
    else if (entry.type === "exit") exits.push(entry);
    else if (index >= shape.frames && (!shape.ending || entry.type === "frame")) continue;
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
