import { cellsOf, type Grid, quote } from "../model/index.js";
import type { Check, CheckContext } from "./check.js";
import { printedLines, spansOf } from "./output/printed-lines.js";
import { type Follower, Replay } from "./output/replay.js";
import { plainCommand } from "./output/splitter.js";

const any = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"));

const KINDS = [
  {
    what: "a character that is not valid UTF-8",
    pattern: /\ufffd/,
    advice: "Cut text between characters, not bytes or UTF-16 units, and decode reads as a stream.",
  },
  {
    what: "the remains of a reply from the terminal",
    pattern: any(
      /\d;rgba?:[\da-f]{2,4}\/[\da-f/]*/, // a colour
      /;\d{1,4}R(?![A-Za-z])/, // the cursor's place
      /(?:\?\d{1,2}|(?<![\d;])6[1-5]|>\d{1,2})(?:;\d{1,4}){1,20}c(?![a-z])/, // device attributes
      /\d;[0-4]\$y|997;[12]n|>\|(?:ghostty|XTerm)/, // a mode, the colour scheme, the version
      /(?<!\d)\d{1,3};\d{1,4};\d{1,4}M(?![A-Za-z])/, // the mouse
      /\[\?\d{1,2}u|\d;\d{1,3}:[123]u|\[20[01]~/, // the Kitty protocol, a paste
    ),
    advice:
      "Read each reply before leaving raw mode, however late it comes, and turn reports off at the exit.",
  },
  {
    what: "the remains of an escape sequence",
    pattern: any(
      /(?:\^\[|ESC)(?:\[[\d;?<]*[A-Za-z~]|\]\d+;)|\^\[O[A-DPQRS]/,
      /\[(?:0|1|2[2-7]|[349][0-79]|\d{1,3}(?:;\d{1,3}){1,20})m(?![^[]{0,20}\])/,
      /[34]8;(?:5;\d{1,3}|2;\d{1,3};\d{1,3};\d{1,3})m/,
      /\[(?:\?\d{1,4}[hl]|2[JK]|\d{1,3};\d{1,3}H)(?!\])|\]8;;/,
    ),
    advice: "Cut, wrap and escape text before it is styled, and write each sequence whole.",
  },
];
/** Source code and typed commands spell sequences out on purpose. */
const SPELLED_OUT = /\\(?:[eE]|0?33|x1[bB]|u001[bB]|u\{1[bB]\})[[\]]\S*/g;
const MAY_BE_GARBAGE = /[\ufffd;[>]/;
/** A quick test, so that the cells are read only where there may be a wide character. */
const MAY_BE_WIDE =
  /[\u1100-\u115f\u2e80-\ud7a3\uf900-\ufaff\uff01-\uffe6\p{Emoji_Presentation}]|\ufe0f/u;

/** Text that lands on the second cell of a wide character makes Ghostty blank the first. */
function cutCharacters(context: CheckContext, replay: Replay): Follower {
  let anyWide = false;
  let moved = false;
  /** By row, until the program paints that place again. */
  const cut = new Map<number, { column: number; text: string; after: string }>();
  const cellAt = (grid: Grid, row: number, column: number) =>
    cellsOf(grid.line(row), grid.columns)[column];
  return {
    sequence(sequence) {
      const command = plainCommand(sequence) ?? "";
      if (/[A-DGHdf`]/.test(command)) moved = true;
      else if (/[JLMST]/.test(command)) cut.clear();
    },
    text(text) {
      if (text < " ") {
        moved = true;
        return;
      }
      if (moved && anyWide && (cut.size > 0 || replay.emulator.native.cursorColumn > 0)) {
        const { grid } = replay;
        const { row, column } = grid.cursor;
        if (column <= (cut.get(row)?.column ?? -1)) cut.delete(row);
        const before = MAY_BE_WIDE.test(grid.texts[row] ?? "") && cellAt(grid, row, column - 1);
        const [after = " "] = text;
        if (before && before.width === 2 && after !== " ")
          cut.set(row, { column: column - 1, text: before.text, after });
      }
      moved = false;
      anyWide ||= MAY_BE_WIDE.test(text);
    },
    pause() {
      for (const [row, { column, text, after }] of cut) {
        const { grid } = replay;
        if (!cellAt(grid, row, column)?.blank) continue;
        if (!cellAt(grid, row, column + 1)?.text.startsWith(after)) continue;
        context.report({
          message: `Half of the wide character ${quote(text)} was painted over`,
          advice: "Measure text in cells: a CJK character or an emoji takes two.",
          marks: [{ row, from: column, to: column + 2 }],
          ...replay.moment,
        });
      }
    },
    reshaped: () => cut.clear(),
  };
}

export const garbage: Check = {
  failsWhen:
    "the screen shows U+FFFD, half a wide character, or the remains of an escape sequence or a reply",
  onByDefault: false,
  start(context) {
    const replay = Replay.of(context);
    const unseen = new Set(KINDS);
    const look = (printed: string): void => {
      if (!MAY_BE_GARBAGE.test(printed)) return;
      let line = printed.replace(SPELLED_OUT, " ");
      for (const kind of KINDS) {
        const [found] = kind.pattern.exec(line) ?? [];
        if (!found) continue;
        // A reply that is echoed whole is also an escape sequence, and one problem.
        line = line.replace(found, " ").replace(/\^\[\S*/g, found === "\ufffd" ? "$&" : " ");
        if (!unseen.delete(kind)) continue;
        const { moment } = replay;
        const message = `The screen showed ${kind.what}: ${quote(found)}`;
        const marks = spansOf(moment.screen, found);
        context.report({ message, advice: kind.advice, marks, ...moment });
      }
    };
    const lines = printedLines(look);
    const cuts = cutCharacters(context, replay);
    return replay.follow({
      text(text) {
        lines.text(text);
        cuts.text?.(text);
      },
      sequence(sequence) {
        lines.sequence(sequence);
        cuts.sequence?.(sequence);
      },
      pause(reason) {
        // A field that is drawn a character at a time is never a printed line.
        for (const text of replay.grid.texts) look(text);
        cuts.pause?.(reason);
      },
      reshaped: cuts.reshaped,
    });
  },
};
