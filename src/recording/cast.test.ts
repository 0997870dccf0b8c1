import fc from "fast-check";
import { expect, test } from "vitest";
import { contentsOf, SEEDED } from "../emulator/streams.support.js";
import { Screen } from "../model/index.js";
import { castLines } from "./cast-writer.js";
import { outcomeOf, recorded, someSteps } from "./dump.support.js";
import { Recording } from "./index.js";
import { encodeRecording } from "./writer.js";

const V1 = `{
  "version": 1, "width": 10, "height": 3, "title": null,
  "stdout": [[0.5, "a\\u001b[31m"], [1.25, "é]"]]
}
`;
const V2 = `{"version": 2, "width": 10, "height": 3, "env": {"SHELL": null}, "theme": null}
[0.5, "o", "a\\u001b[31m"]
[0.6, "?", {}]
[1.75, "o", "é]"]
`;
const V3 = `{"version": 3, "term": {"cols": 10, "rows": 3}, "timestamp": null}
# a comment
[0.5, "o", "a\\u001b[31m"]
[1, "?", "its interval still counts"]
[0.25, "o", "é]"]
`;
const FRAMES = [
  { timestamp: 500, lines: ["a"], cols: 10, rows: 3 },
  { timestamp: 1750, lines: [["a", { t: "é]", fg: 1 }]] },
];

const open = (content) => Recording.fromBytes(Buffer.from(content), "a.cast");
const exported = async (bytes, version) => [...castLines(await open(bytes), version)].join("");
const rowsOf = (text) => text.trimEnd().split("\n").map(JSON.parse);

test.each([V1, V2, V3])("version %$ reads alike, however it was saved", async (text) => {
  const utf16 = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const saved of [
    text,
    `\ufeff${text}`,
    text.trimEnd(),
    ...["\r\n", "\r", " \n\n"].map((end) => end + text.replaceAll("\n", end)),
    utf16,
    Buffer.from(utf16).swap16(),
  ]) {
    expect(await outcomeOf(saved)).toMatchObject({ frames: FRAMES, warnings: [], error: null });
  }
});

test.each([V1, V2, V3])("version %$ cut anywhere gives a true prefix", async (text) => {
  const bytes = Buffer.from(text);
  for (let length = 0; length < bytes.length; length++) {
    const { frames } = await outcomeOf(bytes.subarray(0, length));
    expect(frames).toMatchObject(FRAMES.slice(0, frames.length));
  }
  expect(await outcomeOf(bytes.subarray(0, bytes.indexOf("é") + 1))).toMatchObject({
    frames: FRAMES.slice(0, 1),
    warnings: [expect.stringContaining("cut short at")],
  });
});

test("resizes, markers, input, the exit and the theme are read", async () => {
  const theme = { fg: "#AABBCC", bg: "#000000", palette: Array(8).fill("#010203").join(":") };
  const recording = await open(
    `${JSON.stringify({ version: 3, term: { cols: 5, rows: 2, theme }, command: "ls -l" })}
[1, "r", "7x4"]\n[0, "o", "\\u001b[91mx"]\n[1, "m", "here"]\n[0, "i", "q"]\n[1, "x", "3"]`,
  );
  const [snapshot, ...others] = recording.snapshots();
  expect([snapshot.cols, snapshot.rows, snapshot.timestamp, others]).toEqual([7, 4, 1000, []]);
  expect(Screen.from(snapshot).cell(0, 0).foreground.hex).toBe("#010203");
  expect(recording.header).toMatchObject({ command: ["ls -l"], theme: { foreground: "#aabbcc" } });
  expect(recording.markers()).toEqual([{ time: 2000, label: "here" }]);
  expect([...recording.entries()].at(-1)).toMatchObject({ type: "exit", code: 3 });
});

test.each([
  [`${V2}[2, "o"\n[3, "o", "x"]\n`, `line 5 (byte ${Buffer.byteLength(V2)}): damaged`],
  [`${V2}${V2}`, /line 5 .*an event must be/],
  [`${V2}[-1, "o", "x"]`, /line 5 .*-1 is not a time/],
  [`${V2}[2, "o", 5]`, /line 5 .*must be a string/],
  [`${V2}[2, "r", "65535x65535"]`, /line 5 .*columns must be/],
  [Buffer.from(V2, "latin1"), /line 4 .*not UTF-8/],
  [V2.replace("10", "1e9"), /line 1 .*width: expected a whole number from 2 to 1000/],
  [V3.replace('"version": 3', '"version": 4'), /reads 1, 2 and 3, not 4/],
  [V1.replace("1.25", '"x"'), /stdout\[1\]: an event must be/],
  ['{"name": "other"}', /version is missing/],
  ["hello", /not a ghostspec dump, a haruna dump or an asciicast/],
])("bad input %$ is refused with its place", async (content, message) => {
  expect((await outcomeOf(content)).error).toMatch(message);
});

test("an export joins split characters, and spells each version as its spec does", async () => {
  const bytes = encodeRecording({ columns: 9, rows: 2, scrollback: 0, command: ["sh", "a b"] }, [
    { type: "output", time: 100, data: Buffer.from([0x61, 0xe6]) },
    { type: "output", time: 300, data: Buffer.from([0x97, 0xa5, 0xff]) },
    { type: "resize", time: 400, columns: 20, rows: 5 },
    { type: "marker", time: 1000, label: "m" },
    { type: "exit", time: 1500, code: null, signal: "SIGKILL" },
  ]);
  expect(rowsOf(await exported(bytes, 3))).toMatchObject([
    { version: 3, term: { cols: 9, rows: 2, theme: { bg: "#282c34" } }, command: "sh 'a b'" },
    [0.1, "o", "a"],
    [0.2, "o", "日\ufffd"],
    [0.1, "r", "20x5"],
    [0.6, "m", "m"],
    [0.5, "x", "137"],
  ]);
  expect(rowsOf(await exported(bytes, 2))).toMatchObject([
    { version: 2, width: 9, height: 2 },
    [0.1, "o", "a"],
    [0.3, "o", "日\ufffd"],
    [0.4, "r", "20x5"],
    [1, "m", "m"],
  ]);
});

test.each([
  [3, null, "3"],
  [null, "SIGINT", "130"],
  [null, "SIG34", "162"],
  [null, "constructor", "128"],
])("code %s and signal %s are exported as the shell's status %s", async (code, signal, status) => {
  const events = [{ type: "exit", time: 0, code, signal }];
  const cast = await exported(encodeRecording({ columns: 9, rows: 2, scrollback: 0 }, events), 3);
  expect(rowsOf(cast).at(-1)).toEqual([0, "x", status]);
});

test("rounding does not add up over the intervals of version 3", async () => {
  const events = Array.from({ length: 1000 }, (_, index) => {
    return { type: "output", time: (index + 1) * 0.0014, data: Buffer.from("x") };
  });
  const cast = await exported(encodeRecording({ columns: 9, rows: 2, scrollback: 0 }, events), 3);
  expect(rowsOf(cast).reduce((sum, row) => sum + (row[0] ?? 0), 0)).toBeCloseTo(0.0014, 6);
});

test.each([false, true])("an export shows the same screens (frames only: %s)", (framesOnly) =>
  fc.assert(
    fc.asyncProperty(someSteps, async (steps) => {
      const { bytes, snapshots } = recorded(["x", ...steps], { framesOnly, scrollback: 1000 });
      const cast = await open(await exported(bytes, 3));
      const played = [...cast.snapshots()];
      const shown = (snapshot) => {
        const { lines, cursor, cells } = contentsOf(Screen.from(snapshot));
        const colors = cells.map((row) => row.map((cell) => cell.foreground?.hex).join());
        return [lines, cursor, colors, snapshot.alternate, snapshot.title];
      };
      const at = (time) => played.findLast(({ timestamp }) => timestamp <= time);
      expect(snapshots.map(({ timestamp }) => shown(at(timestamp)))).toEqual(snapshots.map(shown));
    }),
    { ...SEEDED, numRuns: SEEDED.numRuns / 6 },
  ),
);
