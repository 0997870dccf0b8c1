import { expect, test } from "vitest";
import { asHunks, diffSnapshots } from "./diff.js";
import { recorded } from "./dump.support.js";
import { Recording } from "./index.js";
import { diffFrames, listFrames } from "./queries.js";

const ALL = { from: 0, to: Infinity };
const open = (steps, options) => Recording.fromBytes(recorded(steps, options).bytes, "a.dump");
const signs = ({ hunks }) =>
  hunks.map((hunk) => hunk.map(({ kind, text }) => ({ added: "+", removed: "-" })[kind] ?? text));

test("a search finds what is shown, what wraps, and what scrolled past unseen", async () => {
  const steps = ["key", "", "\r\n\n\n", "\r\nkey\r\n\n\n", "", "abcdefghikey"];
  const recording = await open(steps, { columns: 10, rows: 2, scrollback: 20 });
  const found = [...listFrames(recording, ALL, /key/)];
  expect(found.map(({ index, matches }) => [index, matches])).toEqual([
    [0, [{ line: 0, text: "key" }]],
    [1, [{ line: 0, text: "key" }]],
    [3, [{ line: 4, text: "key" }]],
    [5, [{ line: 7, text: "abcdefghikey" }]],
  ]);
});

test.each([
  [0, ALL, ["0-4"]],
  [0, { from: 500, to: 3000 }, ["1-3"]],
  [1, ALL, ["0-1", "1-4"]],
  [2, ALL, ["0-1", "1-2", "2-3", "3-4"]],
  [2, { from: 1000, to: 2000 }, ["1-2"]],
])("diff level %i over %j", async (level, range, pairs) => {
  const recording = await open(["a", "b", "", "\r", "c"]);
  const diffs = [...diffFrames(recording, range, level)];
  expect(diffs.map(({ from, to }) => `${from.index}-${to.index}`)).toEqual(pairs);
});

test("hunks have their context, and join when it touches", () => {
  const steps = ["a\r\nb\r\nc\r\nd\r\ne\r\nf\r\ng", "\x1b[2HB\x1b[7HG"];
  const [before, after] = recorded(steps, { rows: 8 }).snapshots;
  const hunks = (context) =>
    signs(asHunks(diffSnapshots(before, after), context)).map((h) => h.join(""));
  expect([0, 1, 2].map(hunks)).toEqual([["-+", "-+"], ["a-+c", "f-+"], ["a-+cdef-+"]]);
});

test("lines that only left the scrollback are not shown as removed", async () => {
  const recording = await open(["1\r\n2\r\n3\r\n4", "\r\n5"], { rows: 2, scrollback: 2 });
  const diffs = [...diffFrames(recording, ALL, 2)];
  expect(diffs.map(({ difference }) => signs(asHunks(difference, 0)))).toEqual([[["+"]]]);
});
