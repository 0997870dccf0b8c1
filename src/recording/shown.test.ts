import fc from "fast-check";
import { expect, test } from "vitest";
import { Emulator } from "../emulator/index.js";
import { Screen } from "../model/index.js";
import { slowTest } from "../programs.support.js";
import { castLines } from "./cast-writer.js";
import { Recording } from "./index.js";
import { COSTLY } from "./runs.support.js";
import { entryFor } from "./shown.js";
import { verifyRecording } from "./verify.js";
import { encodeRecording } from "./writer.js";

const [OPEN, CLOSE, CLEAR] = ["\x1b[?2026h", "\x1b[?2026l", "\x1b[H\x1b[2J"];
const MARK = Symbol("a marked frame");

/** Steps are `[time, output]`, `[time, size]` or `[time, MARK]`. */
function dump(steps, header = { startedAt: 1 }) {
  const terminal = { columns: 20, rows: 4, scrollback: 3 };
  const emulator = new Emulator(terminal);
  const entries = steps.map(([time, step]) => {
    if (step === MARK) return { type: "frame", time, snapshot: emulator.snapshot() };
    if (typeof step === "string") emulator.write(step);
    else emulator.resize(step.columns, step.rows);
    const data = typeof step === "string" && Buffer.from(step);
    return data ? { type: "output", time, data } : { type: "resize", time, ...step };
  });
  emulator.close();
  return Recording.fromBytes(encodeRecording({ ...terminal, ...header }, entries), "a.dump");
}

function cast(events, header = {}) {
  const lines = [{ version: 2, width: 20, height: 4, ...header }, ...events];
  const text = lines.map((line) => `${JSON.stringify(line)}\n`).join("");
  return Recording.fromBytes(Buffer.from(text), "a.cast");
}
const castOf = (steps) => cast(steps.map(([time, text]) => [time / 1000, "o", text]));

const textOf = (snapshot) => Screen.from(snapshot).text.trim();
const listed = (snapshots) => Array.from(snapshots, (one) => `${one.timestamp} ${textOf(one)}`);

const TYPED = [
  [100, "a"],
  [100, "b"],
  [200, "c"],
  [250, MARK],
  [300, "\x1b[m"],
  [400, "d"],
];

test("a dump with real times shows every screen, and its frames stay the marked ones", async () => {
  const recording = await dump(TYPED);
  expect(listed(recording.screens())).toEqual(["0 ", "100 ab", "200 abc", "250 abc", "400 abcd"]);
  expect(listed(recording.snapshots())).toEqual(["250 abc"]);
  expect([recording.at(150), textOf(recording.screenAt(150))]).toEqual([null, "ab"]);
});

test("a fixture shows its frames alone", async () => {
  expect(listed((await dump(TYPED, {})).screens())).toEqual(["250 abc"]);
});

test("output in the millisecond of a frame does not take its name", async () => {
  const recording = await dump([
    [0, "a"],
    [0, MARK],
    [0, "b"],
  ]);
  expect(listed(recording.screens())).toEqual(["0 a", "1 ab"]);
});

test.each([
  ["that is split", [`${OPEN}${CLEAR}`, `new${CLOSE}`], ["200 new"]],
  ["whose start is split", ["\x1b[?20", `26h${CLEAR}`, `new${CLOSE}`], ["300 new"]],
  ["that is never closed", [`${OPEN}${CLEAR}half`], ["1100 half"]],
  [
    "that ends where the next begins",
    [`${OPEN}${CLEAR}`, `one${CLOSE}${OPEN}${CLEAR}`, `two${CLOSE}`],
    ["200 one", "300 two"],
  ],
])("an update %s leaves the earlier screen until it is shown", async (_, outputs, later) => {
  const steps = ["old", ...outputs].map((text, index) => [100 * index, text]);
  for (const open of [castOf, dump]) {
    const screens = listed((await open(steps)).screens());
    expect(screens.filter((screen) => screen !== "100 old")).toEqual(["0 old", ...later]);
  }
  const recording = await castOf(steps);
  expect(recording.source.summary.frames).toBe([...recording.snapshots()].length);
});

test("an update that is open at the exit is shown then", async () => {
  const events = [
    [0, "o", `${OPEN}half`],
    [0.1, "x", "0"],
  ];
  expect(listed((await cast(events)).snapshots())).toEqual(["100 half"]);
});

test("a cast is blank, in its own colours, until its first output", async () => {
  const recording = await cast([[3, "o", "late"]], { theme: { fg: "#000000", bg: "#ffffff" } });
  expect(listed(recording.screens())).toEqual(["0 ", "3000 late"]);
  expect(recording.screenAt(1000)).toMatchObject({
    lines: [""],
    colors: { background: "#ffffff" },
  });
  expect(listed(recording.snapshots())).toEqual(["3000 late"]);
});

test("a size of 0 is 80x24, or the size before, with a warning", async () => {
  const events = ["0x0", "30x5", "0x0", "0x9"].flatMap((size, time) => [
    [time, "r", size],
    [time, "o", "a"],
  ]);
  const recording = await cast(events, { width: 0, height: 0 });
  const sizes = Array.from(recording.snapshots(), ({ cols, rows }) => `${cols}x${rows}`);
  expect(sizes).toEqual(["80x24", "30x5", "30x5", "30x5"]);
  expect(recording.warnings).toEqual([
    "a.cast: the header gives a size of 0, so 80x24 is used",
    "a.cast: line 2 (byte 35) resizes to 0, so the size before it is kept",
  ]);
  expect((await cast([], { version: 3, term: { cols: 0, rows: 0 } })).header.rows).toBe(24);
});

test("a cast's idle limit is kept by a cast and by a dump", async () => {
  const recording = await cast([[0, "o", "a"]], { idle_time_limit: 1.5 });
  for (const version of [2, 3]) {
    const [header] = [...castLines(recording, version)].join("").split("\n");
    expect(JSON.parse(header).idle_time_limit).toBe(1.5);
  }
  const copy = await Recording.fromBytes(encodeRecording(recording.header, []), "a.dump");
  expect(copy.header.idleLimit).toBe(1500);
});

test("a whole millisecond names the frame within it", async () => {
  const recording = await castOf([
    [0, "a"],
    [870.4, "b"],
  ]);
  const texts = [869, 870, 870.4].map((time) => textOf(recording.screenAt(time)));
  expect(texts).toEqual(["a", "ab", "ab"]);
});

slowTest("screens can be sought, and stored again without the output", async () => {
  const step = fc.oneof(
    fc.constantFrom("a", "b\r\n", "\r\n\n\n", OPEN, CLOSE, CLEAR, MARK),
    fc.record({ columns: fc.integer({ min: 5, max: 9 }), rows: fc.constant(3) }),
  );
  const gap = fc.constantFrom(0, 0.4, 1, 30, 1500);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(gap, step), { maxLength: 14 }), async (spaced) => {
      let now = 0;
      const steps = spaced.map(([pause, what]) => {
        now += what === MARK ? Math.max(1, pause) : pause;
        return [now, what];
      });
      const recording = await dump(steps);
      const shown = [...recording.shown()];
      for (const { time, snapshot } of shown) {
        expect(textOf(recording.screenAt(time))).toBe(textOf(snapshot));
      }
      const entries = shown.map((one) => entryFor(one, one.snapshot));
      const bytes = encodeRecording({ ...recording.header, redacted: true }, entries);
      const copy = await Recording.fromBytes(bytes, "copy.dump");
      expect([...copy.snapshots()]).toEqual([...recording.snapshots()]);
      expect(listed(copy.screens())).toEqual(listed(recording.screens()));
      expect(verifyRecording(copy)).toBeNull();
    }),
    COSTLY,
  );
});

test("a change of theme is stored, shown and verified", async () => {
  const emulator = new Emulator({ columns: 20, rows: 4, theme: "light" });
  const entries = [
    { type: "theme", time: 100, theme: { foreground: "#282c34", background: "#ffffff" } },
    { type: "frame", time: 200, snapshot: emulator.snapshot() },
  ];
  emulator.close();
  const header = { columns: 20, rows: 4, scrollback: 3, startedAt: 1 };
  const recording = await Recording.fromBytes(encodeRecording(header, entries), "a.dump");
  const backgrounds = Array.from(recording.screens(), ({ colors }) => colors?.background);
  expect(backgrounds).toEqual([undefined, "#ffffff", "#ffffff"]);
  expect(verifyRecording(recording)).toBeNull();
});

test("wrong arguments are refused with what is wanted", async () => {
  for (const path of [undefined, 3, "", Buffer.from("a"), new URL("https://example.test/a")]) {
    await expect(Recording.open(path)).rejects.toThrow(TypeError);
    await expect(Recording.open(path)).rejects.toThrow("takes a file's path");
  }
  expect(() => new Recording("a.dump")).toThrow("Use await Recording.open");
  const recording = await dump([]);
  expect(() => recording.at("1s")).toThrow('at takes a number of milliseconds, not "1s"');
  expect(() => recording.screenAt()).toThrow(TypeError);
});

test("a real-time dump of the first release gains the screens between its frames", async () => {
  const path = new URL("../../fixtures/released/b86b55d/stored/realtime.dump", import.meta.url);
  const recording = await Recording.open(path);
  const [frames, screens] = [recording.snapshots(), recording.screens()].map(listed);
  expect(screens).toEqual(expect.arrayContaining(frames));
  const texts = (list) => new Set(list.map((one) => one.replace(/^\S+/, ""))).size;
  expect(texts(screens)).toBeGreaterThan(texts(frames) + 1);
});
