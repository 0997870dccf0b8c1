import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pack } from "msgpackr";
import { globSync } from "tinyglobby";
import { memorySource } from "../../src/files/byte-source.js";
import { FileError } from "../../src/files/errors.js";
import { Screen, themeColors } from "../../src/model/index.js";
import { castLines } from "../../src/recording/cast-writer.js";
import { Recording } from "../../src/recording/index.js";
import { encodeRecord, FIRST_RECORD, PREAMBLE, readRecords } from "../../src/recording/records.js";
import { verifyRecording } from "../../src/recording/verify.js";
import { readThemeFile } from "../../src/theme/theme-file.js";
import { mutate, pick, type Random } from "./mutate.js";
import type { Target } from "./targets.js";

const dumps = globSync("fixtures/**/*.dump")
  .sort()
  .map((file) => readFileSync(file));
const recordings = await Promise.all(dumps.map((bytes) => Recording.fromBytes(bytes, "seed")));

/** Uses a recording in every way that the commands do. Only a `FileError` may come of it. */
async function read(input: Buffer): Promise<void> {
  try {
    const recording = await Recording.fromBytes(input, "input");
    recording.at(1000);
    recording.screenAt(1000.5);
    recording.markers();
    for (const snapshot of recording.snapshots()) Screen.from(snapshot).inspect({ color: true });
    verifyRecording(recording);
    for (const line of [...castLines(recording, 3)].join("").trimEnd().split("\n"))
      JSON.parse(line);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
  }
}

/** Changes one record and gives it true checksums, so that the change reaches its decoder. */
function mutateRecord(random: Random): Buffer {
  const records = [...readRecords(memorySource("seed", pick(random, dumps)), FIRST_RECORD)];
  const victim = pick(random, records);
  victim.payload = mutate(
    random,
    victim.payload,
    records.map(({ payload }) => payload),
  );
  // Without its seal, a file is read from the start rather than through the index.
  if (random(2) === 0) records.pop();
  return Buffer.concat([
    PREAMBLE,
    ...records.map(({ type, sequence, time, payload }) =>
      encodeRecord(type, sequence, time, payload),
    ),
  ]);
}

function harunaFrame(type: number, time: number, payload: Buffer): Buffer {
  const head = Buffer.alloc(13, type);
  head.writeDoubleBE(time, 1);
  head.writeUInt32BE(payload.length, 9);
  return Buffer.concat([head, payload]);
}

function mutateHaruna(random: Random): Buffer {
  const [first, ...others] = pick(random, recordings).snapshots();
  const deltas = others.map(({ lines, cursor }) => ({
    shift: 1,
    cursor,
    lines: [...lines.entries(), [lines.length, null]],
  }));
  const values = [{ command: ["sh"] }, first, ...deltas];
  const victim = random(values.length);
  const frames = values.map((value, index) => {
    let payload = pack(value);
    if (index === victim) {
      try {
        const json = Buffer.from(JSON.stringify(value));
        payload = pack(JSON.parse(mutate(random, json, [json]).toString()));
      } catch {
        payload = mutate(random, payload, [payload]);
      }
    }
    return harunaFrame(Math.min(index + 1, 3), 1000 * index, payload);
  });
  const file = Buffer.concat(frames);
  return random(5) === 0 ? mutate(random, file, frames) : file;
}

const casts = [
  ...recordings.flatMap((recording) =>
    ([2, 3] as const).map((version) => [...castLines(recording, version)].join("")),
  ),
  ...Array(10).fill(
    '{"version":1,"width":20,"height":4,"command":"sh","stdout":[[0.5,"a\\r\\n"],[1,"\\u001b[1mb"]]}',
  ),
].map((text) => Buffer.from(text));

const themes = [
  '# A theme\npalette = 0=#1d1f21\npalette = 0x10 = ForestGreen\nbackground = "282c34"\r\n',
  "foreground = rgb:12/34/56\ncursor-color = cell-foreground\npalette =\nfont-size = 13\n",
].map((text) => Buffer.from(text));

/** What a theme file gives must be colours that need no more checking. */
function readTheme(_: Buffer, file: string): void {
  try {
    const theme = readThemeFile(file);
    assert.deepEqual(themeColors(theme), theme);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
  }
}

export const recordingTargets: Record<string, Target> = {
  dump: {
    make: (random) =>
      random(5) === 0 ? mutate(random, pick(random, dumps), dumps) : mutateRecord(random),
    run: read,
  },
  haruna: { make: mutateHaruna, run: read },
  theme: { make: (random) => mutate(random, pick(random, themes), themes), run: readTheme },
  asciicast: { make: (random) => mutate(random, pick(random, casts), casts), run: read },
};
