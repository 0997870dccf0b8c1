import { MODE } from "../emulator/index.js";
import { counted } from "../model/index.js";
import type { Check } from "./check.js";
import { Replay } from "./output/replay.js";
import { isQuery, plainCommand, type Sequence } from "./output/splitter.js";

/** Rows that are erased one by one flicker once they are this much of the screen. */
const SHARE_OF_ROWS = 1 / 3;
const MIN_ROWS = 3;
/** A page that keeps only its heading and its status line has really changed. */
const SHARE_PAINTED_AGAIN = 0.6;

/** The parts of a row that say something, without frames, pointers or the gaps between columns. */
const phrasesOf = (text: string): string[] =>
  text.split(/ {2,}|[─-▟|]/).flatMap((part) => /[\p{L}\p{N}](?:.*[\p{L}\p{N}])?/u.exec(part) ?? []);

const lengthOf = (phrases: string[]): number => phrases.join("").length;

function erases(sequence: Sequence): "rows" | "row" | undefined {
  if (sequence.kind === "escape" && sequence.body === "c") return "rows";
  const command = plainCommand(sequence);
  return command === "J" || command === "M" ? "rows" : command === "K" ? "row" : undefined;
}

export const flicker: Check = {
  failsWhen:
    "outside a synchronized update, much of the screen is erased and painted again with mostly the same text",
  onByDefault: false,
  start(context) {
    const replay = Replay.of(context);
    /** The erasing since the last text. */
    let erasing: { before?: readonly string[]; wholeScreen: boolean } | undefined;
    /** What went blank, and may be about to come back. */
    let erased: { phrases: string[]; kept: Set<string>; rows: number } | undefined;
    /** How many more times the program may start afresh before the next input. */
    let excuses = 0;
    let hadInput = false;
    let atHome = false;
    let found = false;

    const judgeRepaint = (): void => {
      if (!erased) return;
      const { texts, columns } = replay.grid;
      const shown = new Set(texts.flatMap(phrasesOf));
      const back = erased.phrases.filter((phrase) => shown.has(phrase));
      if (lengthOf(back) < SHARE_PAINTED_AGAIN * lengthOf(erased.phrases)) return;
      const { kept } = erased;
      const again = new Set(back);
      context.report({
        message: `${counted(erased.rows, "row")} went blank, and were painted again with mostly the same text`,
        advice:
          "Wrap each frame in a synchronized update (mode 2026), or write over the old text and erase only what is left of it.",
        marks: texts.flatMap((text, row) =>
          !kept.has(text) && phrasesOf(text).some((phrase) => again.has(phrase))
            ? { row, from: 0, to: Math.min(columns, text.length) }
            : [],
        ),
        ...replay.moment,
      });
      found = true;
      erased = undefined;
    };

    const judgeErasing = (): void => {
      const { before, wholeScreen } = erasing ?? {};
      erasing = undefined;
      if (!before) return;
      const { texts } = replay.grid;
      const gone = before.filter((text, row) => text && !texts[row]);
      // The first of the rows that go one by one is gone before anybody looks.
      const enough = wholeScreen ? 2 : Math.max(MIN_ROWS, SHARE_OF_ROWS * texts.length) - 1;
      if (gone.length < enough || replay.emulator.mode(MODE.synchronizedOutput)) return;
      const kept = new Set(texts);
      const phrases = gone.filter((text) => !kept.has(text)).flatMap(phrasesOf);
      const meant = excuses > 0 || replay.askedToClear || phrases.length === 0;
      erased = meant ? undefined : { phrases, kept, rows: gone.length };
      if (excuses > 0) excuses--;
    };

    return replay.follow({
      sequence(sequence) {
        if (found) return;
        // A shell's next command has a first paint, which goes on until its queries are answered.
        if (sequence.kind === "osc" && sequence.body.startsWith("133;C"))
          [excuses, hadInput] = [1, false];
        else if (!hadInput && isQuery(sequence)) excuses++;
        const extent = erases(sequence);
        if (extent) {
          // One row alone cannot flicker much, and looking at the screen for each would be slow.
          const looks = extent === "rows" || erasing !== undefined;
          erasing ??= { wholeScreen: false };
          if (looks && !erasing.before) {
            judgeRepaint();
            erasing.before = [...replay.grid.texts];
          }
          erasing.wholeScreen ||= /^(?:2J|c)$/.test(sequence.body) || (atHome && extent === "rows");
        } else if (sequence.kind === "csi" && plainCommand(sequence) !== "m") {
          atHome = /^(?:[01]?;[01]?|[01]?)[Hf]$/.test(sequence.body);
          // The blank screen shows even if the update that paints it again is synchronized.
          if (/^\?2026[hl]$/.test(sequence.body)) judgeErasing();
        }
      },
      text(text) {
        atHome = false;
        if (erasing && /\S/.test(text)) judgeErasing();
      },
      pause(reason) {
        judgeRepaint();
        if (reason !== "input") return;
        erasing = erased = undefined;
        [excuses, hadInput] = [0, true];
      },
      reshaped() {
        excuses = Infinity;
      },
    });
  },
};
