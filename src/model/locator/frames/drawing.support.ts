// Draws random layouts of frames, and remembers what it put in each: the answer that is checked.

const STYLES = {
  light: "─│┌┐└┘├┤┬┴┼",
  heavy: "━┃┏┓┗┛┣┫┳┻╋",
  double: "═║╔╗╚╝╠╣╦╩╬",
  rounded: "─│╭╮╰╯├┤┬┴┼",
  ascii: "-|+++++++++",
  dec: "qxlkmjtuwvn",
};
const [U, D, L, R] = [1, 2, 4, 8];
const ARMS = [
  L | R,
  U | D,
  D | R,
  D | L,
  U | R,
  U | L,
  U | D | R,
  U | D | L,
  L | R | D,
  L | R | U,
  15,
];
const WORDS = [
  "a",
  "beta",
  "x-ray",
  "日本",
  "語",
  "😀",
  "e\u0301",
  "👨‍👩‍👧",
  "1+1",
  "a|b",
  "--all",
  "#7",
  "v",
  "한글",
];
const TITLES = ["Files", "Log", "日本", "My-list", "a b", "😀"];
const segmenter = new Intl.Segmenter();

/** A wide character is followed by "" for its second cell. */
const cellsOf = (text) =>
  [...segmenter.segment(text)].flatMap(({ segment }) =>
    /[\u3000-\ud7a3]|\p{Emoji_Presentation}/u.test(segment) ? [segment, ""] : [segment],
  );

/** `pick(n)` gives a whole number below n. */
export function drawLayout(pick, { withDialog }) {
  const one = (list) => list[pick(list.length)];
  const columns = 50 + pick(70);
  const rows = 16 + pick(24);
  const grid = Array.from({ length: rows }, () => Array(columns).fill(" "));
  const panes = [];

  function put(row, column, cells) {
    const line = grid[row];
    if (line[column] === "") line[column - 1] = " ";
    if (line[column + cells.length] === "") line[column + cells.length] = " ";
    line.splice(column, cells.length, ...cells);
  }

  function border(boxes, style) {
    const arms = new Map();
    const add = (row, column, arm) =>
      arms.set(row * 1000 + column, arms.get(row * 1000 + column) | arm);
    for (const { top, left, bottom, right, divider } of boxes) {
      for (const row of divider ? [top, divider, bottom] : [top, bottom]) {
        for (let x = left; x <= right; x++) add(row, x, (x > left ? L : 0) | (x < right ? R : 0));
      }
      for (const column of [left, right]) {
        for (let y = top; y <= bottom; y++)
          add(y, column, (y > top ? U : 0) | (y < bottom ? D : 0));
      }
    }
    for (const [key, arm] of arms) {
      const character = STYLES[style][ARMS.indexOf(arm)];
      const shown = style === "dec" ? STYLES.light[ARMS.indexOf(arm)] : character;
      const sent = style === "dec" ? `\x1b(0${character}\x1b(B` : character;
      put(Math.floor(key / 1000), key % 1000, [{ shown, sent, arm }]);
    }
  }

  function fill(box, style, depth) {
    const { top, left, bottom, right } = box;
    const title = `${one(TITLES)}${panes.length}z`;
    const label = cellsOf(one([title, ` ${title} `, `[${title}]`, `[ ${title} ]`, ` <${title}> `]));
    // Up to the first joint, so that the title hides none.
    const room = grid[top].slice(left + 1, right + 1).findIndex((cell) => cell.arm !== (L | R));
    const at = left + 1 + pick(Math.max(1, room - label.length));
    put(top, at, label.length < room ? label : cellsOf(title));
    panes.push({ ...box, title, titleEnd: at + label.length });
    if (depth < 2 && !box.divider && bottom - top > 8 && right - left > 36 && pick(3) === 0) {
      const inset = 1 + pick(2);
      const inner = {
        top: top + inset,
        left: left + inset,
        bottom: bottom - inset,
        right: right - inset,
      };
      return layOut(inner, depth + 1);
    }
    for (let row = top + 1; row < bottom; row++) {
      if (row === box.divider || pick(5) === 0) continue;
      const cells = cellsOf(" ".repeat(pick(3)) + one(WORDS));
      for (let more = pick(12); more > 0; more--) {
        const word = cellsOf(` ${one(WORDS)}`);
        if (cells.length + word.length < right - left) cells.push(...word);
      }
      put(row, left + 1, cells);
    }
    const thumb = top + 1 + pick(bottom - top - 1);
    if (pick(3) === 0 && grid[thumb][right].arm === (U | D)) {
      put(thumb, right, [style === "ascii" ? "#" : one(["█", "▐", "▒"])]);
    }
  }

  /** Neighbours share a border when `gap` is 0. */
  function split(box, gap) {
    const { top, left, bottom, right } = box;
    const way = pick(5);
    if (way < 2 && right - left > 40) {
      // Shared joints keep far enough apart for a title to fit between them.
      const x =
        left +
        18 +
        (gap === 0 ? 18 * pick(Math.floor((right - left - 18) / 18)) : pick(right - left - 38));
      return [...split({ ...box, right: x }, gap), ...split({ ...box, left: x + gap }, gap)];
    }
    if (way < 4 && bottom - top > 8) {
      const y = top + 2 + pick(bottom - top - 6);
      return [...split({ ...box, bottom: y }, gap), ...split({ ...box, top: y + gap }, gap)];
    }
    return [
      bottom - top > 4 && pick(4) === 0
        ? { ...box, divider: top + 2 + pick(bottom - top - 3) }
        : box,
    ];
  }

  function layOut(area, depth) {
    // A dialog can hide all that tells a shared border from a divider.
    const gap = withDialog ? 1 + pick(2) : pick(3);
    const boxes = split(area, gap);
    for (const group of gap === 0 ? [boxes] : boxes.map((box) => [box])) {
      // Beside a dialog, a plus sign does not show whether it is a corner or a tee.
      const style = one(Object.keys(STYLES).filter((name) => !withDialog || name !== "ascii"));
      border(group, style);
      for (const box of group) fill(box, style, depth);
    }
  }

  layOut({ top: 0, left: 0, bottom: rows - 1, right: columns - 1 }, 0);
  let dialog = null;
  if (withDialog) {
    const top = 1 + pick(rows - 8);
    const left = 2 + pick(columns - 26);
    dialog = {
      top,
      left,
      bottom: top + 2 + pick(Math.min(12, rows - top - 3)),
      right: left + 18 + pick(Math.min(30, columns - left - 20)),
    };
    for (let row = top; row <= dialog.bottom; row++)
      put(row, left, Array(dialog.right - left + 1).fill(" "));
    const style = one(["light", "heavy", "double", "rounded", "dec"]);
    border([dialog], style);
    fill(dialog, style, 2);
  }

  const inDialog = (row, column) =>
    dialog &&
    row >= dialog.top &&
    row <= dialog.bottom &&
    column >= dialog.left &&
    column <= dialog.right;
  const expected = panes.flatMap(({ top, left, bottom, right, title, titleEnd }, index) => {
    const isDialog = dialog && index === panes.length - 1;
    // A dialog that touches no border of a pane looks like a frame inside it.
    const covered =
      dialog &&
      !isDialog &&
      !(dialog.top > top && dialog.bottom < bottom && dialog.left > left && dialog.right < right);
    if (
      covered &&
      top >= dialog.top &&
      top <= dialog.bottom &&
      titleEnd >= dialog.left &&
      left <= dialog.right
    )
      return [];
    // With all of a side hidden, nothing tells one wide pane from two.
    if (covered && inDialog(top, right) && inDialog(bottom, right)) return [];
    if (covered && inDialog(bottom, left) && inDialog(bottom, right)) return [];
    if (covered && inDialog(top + 1, left + 1) && inDialog(bottom - 1, right - 1)) return [];
    const lines = grid.slice(top + 1, bottom).map((line, y) =>
      line
        .slice(left + 1, right)
        .map((cell, x) =>
          covered && inDialog(top + 1 + y, left + 1 + x) ? " " : (cell.shown ?? cell),
        )
        .join("")
        .trimEnd(),
    );
    return [{ title, text: lines.join("\n").trimEnd() }];
  });
  const output = grid
    .map((line, row) => `\x1b[${row + 1}H${line.map((cell) => cell.sent ?? cell).join("")}`)
    .join("");
  return { columns, rows, output, expected, count: panes.length };
}
