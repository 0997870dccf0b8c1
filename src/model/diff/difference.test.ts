import fc from "fast-check";
import { expect, test } from "vitest";
import { sgr, snapshotOf } from "../../render/samples.support.js";
import { attributesOf } from "../cell-attributes.js";
import { cellsOf, gridOf } from "../index.js";
import { describeDifference } from "./describe.js";
import { differenceOf, outlinesOf } from "./difference.js";

function sheet(rows: string[], size = { columns: 20, rows: 12 }) {
  const grid = gridOf(snapshotOf(rows.join("\n"), size));
  return { columns: grid.columns, lines: grid.texts.map((_, row) => grid.line(row)), facts: {} };
}
const plain = (rows: string[]) => ({
  columns: 40,
  lines: rows.map((content) => ({ content, detail: null })),
  facts: {},
});
const words = (was, now, options?) => describeDifference(differenceOf(was, now), options);
const items = (count: number, from = 0) =>
  Array.from({ length: count }, (_, index) => `item ${index + from}  qty 45`);

test("a new header and a changed quantity are one added row and two cells", () => {
  const was = sheet(items(9));
  const now = sheet(["Stock", ...items(9).with(7, "item 7  qty 99")]);
  expect(words(was, now)).toEqual([
    "1 row added, 1 row changed",
    "+ 0 │Stock",
    "- 7 │item 7  qty 45",
    "+ 8 │item 7  qty 99",
    "                 ^^",
    'row 8, columns 12–13: text "99", was "45"',
  ]);
  expect(outlinesOf(differenceOf(was, now), "after", 20)).toEqual({
    rows: [{ row: 0, from: 0, to: 20 }],
    text: [{ row: 8, from: 12, to: 14 }],
    styles: [],
  });
  expect(outlinesOf(differenceOf(was, now), "before", 20)).toEqual({
    rows: [],
    text: [{ row: 7, from: 12, to: 14 }],
    styles: [],
  });
});

test.each([
  ["a scroll of rows that are alike", items(12), items(12, 1), "1 row added, 1 row removed"],
  ["a blank line that went", ["a", "", "b"], ["a", "b"], "1 row removed"],
  [
    "a footer that stayed",
    ["a", "", "", "end"],
    ["h", "a", "", "end"],
    "1 row added, 1 row removed",
  ],
  ["an edit beside a new row", ["a: 1", "z"], ["new", "a: 2", "z"], "1 row added, 1 row changed"],
  [
    "a new row over restyled ones",
    ["a", "b"],
    ["h", sgr(1, "a"), sgr(1, "b")],
    "1 row added, 2 rows restyled",
  ],
])("%s", (_, was, now, summary) => {
  expect(words(sheet(was), sheet(now))[0]).toBe(summary);
});

test("a recoloured pane is one line, whatever its text", () => {
  const pane = (color: number) =>
    ["one", "", "three"].map((text) => `ab ${sgr(color, text.padEnd(6))}|`);
  expect(words(sheet(pane(41)), sheet(pane(44))).slice(1)).toEqual([
    "rows 0–2, columns 3–8: background #81a2be, was #cc6666",
  ]);
  const ragged = (color: number) => [sgr(color, "one"), sgr(color, "three")];
  expect(words(sheet(ragged(31)), sheet(ragged(32))).slice(1)).toEqual([
    "8 cells in rows 0–1, columns 0–4: foreground #b5bd68, was #cc6666",
  ]);
});

test("a list of styles ends early only if it can say where the rest is", () => {
  const size = { columns: 4, rows: 30 };
  const was = sheet(Array(30).fill("x"), size);
  const now = sheet(
    Array.from({ length: 30 }, (_, row) => sgr(`38;2;0;0;${row}`, "x")),
    size,
  );
  expect(words(was, now)).toHaveLength(31);
  expect(words(was, now, { restIsIn: "the trace" }).at(-1)).toBe(
    "10 more changes of style in rows 20–29, listed in the trace",
  );
});

test("a difference that no cell shows is still named", () => {
  expect(words(sheet([sgr(31, "a")]), sheet([sgr("38;2;204;102;102", "a")]))[0]).toMatch(
    /^row 0 looks the same, but is .*"#cc6666".*was .*"fg":1/,
  );
});

test("a scrollback too long to weigh is aligned all the same", () => {
  const now = ["Stock", ...items(5000).with(4000, "item 4000  qty 99")];
  expect(words(plain(items(5000)), plain(now))[0]).toBe("1 row added, 1 row changed");
});

const PIECES = ["a", "b", "45", " ", "  ", "日", "👍🏽", "é", "│"];
const STYLES = ["0", "0", "0", "1", "7", "31", "44", "4:3", "38;5;200;9"];
const piece = fc.tuple(fc.constantFrom(...STYLES), fc.constantFrom(...PIECES));
const row = fc
  .array(piece, { maxLength: 7 })
  .map((all) => all.map(([style, text]) => sgr(style, text)).join(""));
/** Two screens that draw on the same few rows, so that rows stay, move, repeat and change. */
const screens = fc.array(row, { minLength: 1, maxLength: 8 }).chain((pool) => {
  const screen = fc.tuple(
    fc.array(fc.oneof(fc.constantFrom(...pool), row), { maxLength: 9 }),
    fc.record({ columns: fc.constantFrom(8, 12), rows: fc.constantFrom(6, 10) }),
  );
  return fc.tuple(screen, screen).map((both) => both.map(([rows, size]) => sheet(rows, size)));
});

const looks = (line) =>
  cellsOf(line, 12).map((cell) => ({ text: cell.width ? cell.text : "", ...attributesOf(cell) }));

test("the difference, applied to the expected screen, gives the actual one", () => {
  const property = fc.property(screens, ([expected, actual]) => {
    const remaining = expected.lines.map(looks);
    const result = differenceOf(expected, actual).rows.flatMap((change) => {
      if (change.kind === "added") return [looks(change.after.line)];
      const cells = remaining.shift();
      if (change.kind === "removed") return [];
      for (const { from, now } of change.text ?? [])
        for (const [offset, text] of now.entries()) cells[from + offset].text = text;
      for (const { from, to, attribute, now } of change.styles ?? [])
        for (const cell of cells.slice(from, to)) cell[attribute] = now;
      return [cells];
    });
    expect(remaining).toEqual([]);
    expect(result).toEqual(actual.lines.map(looks));
  });
  fc.assert(property, { seed: 27, numRuns: 200 });
});

test("the printed rows alone turn the expected text into the actual text", () => {
  const textOf = ({ lines }) =>
    lines.map((line) =>
      looks(line)
        .map(({ text }) => text)
        .join("")
        .trimEnd(),
    );
  const property = fc.property(screens, ([expected, actual]) => {
    const printed = words(expected, actual).map((line) => /^([-+]) +(\d+) │(.*)$/.exec(line) ?? []);
    const gone = printed.filter(([, sign]) => sign === "-").map(([, , row]) => Number(row));
    const rows = textOf(expected).filter((_, row) => !gone.includes(row));
    for (const [, sign, row, text] of printed) if (sign === "+") rows.splice(Number(row), 0, text);
    expect(rows.join("\n").trimEnd()).toBe(textOf(actual).join("\n").trimEnd());
  });
  fc.assert(property, { seed: 27, numRuns: 200 });
});
