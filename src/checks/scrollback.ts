import { abbreviate, quote, richTextToPlainText, screenTopOf } from "../model/index.js";
import type { Check } from "./check.js";
import { Replay } from "./output/replay.js";
import { plainCommand } from "./output/splitter.js";

const ADVICE =
  "Keep the part that is painted again shorter than the screen, or use the alternate screen.";

/** A frame's first rows often hold a counter or a spinner. */
const withoutDetails = (text: string): string => text.replace(/[^\p{L}]+/gu, " ").trim();

export const scrollback: Check = {
  failsWhen: "the program erases the user's scrollback, or pushes copies of its own frame into it",
  onByDefault: false,
  start(context) {
    const replay = Replay.of(context);
    /** A paint lasts from one return of the cursor to the top row until the next. */
    let paint = { start: 0, historyRows: 0, claimsTop: false };
    /** What the paint before this one pushed into the scrollback. */
    let pushedBefore: string[] = [];
    let found = false;

    const pushed = (): { rows: string[]; end: number } => {
      const { emulator } = replay;
      if (emulator.native.historyRows === paint.historyRows) return { rows: [], end: paint.start };
      const snapshot = emulator.snapshot();
      const offset = snapshot.linesOffset ?? 0;
      const top = screenTopOf(snapshot);
      const lines = snapshot.lines.slice(Math.max(0, paint.start - offset), top);
      return { rows: lines.map(richTextToPlainText), end: offset + top };
    };

    const judge = (rows: string[]): void => {
      // A cursor that was moved up by exactly its own rows may be under a log of like lines.
      const key = paint.claimsTop ? withoutDetails : String;
      const first = rows.find((text) => /\p{L}/u.test(text));
      if (!first || replay.askedToClear) return;
      const repeats = paint.claimsTop
        ? pushedBefore.some((text) => key(text) === key(first))
        : pushedBefore.includes(first);
      if (!repeats) return;
      found = true;
      const message = `Painting again pushed another copy of ${quote(abbreviate(first, 60))} into the scrollback`;
      const marks = [{ row: 0, from: 0, to: replay.emulator.columns }];
      context.report({ message, advice: ADVICE, marks, ...replay.moment });
    };

    const beginPaint = (claimsTop: boolean): void => {
      const { rows, end } = pushed();
      judge(rows);
      if (rows.length > 0) pushedBefore = rows;
      paint = { start: end, historyRows: replay.emulator.native.historyRows, claimsTop };
    };

    return replay.follow({
      sequence(sequence) {
        const { kind, body } = sequence;
        const wipes = kind === "csi" ? /^\??3J$/.test(body) : kind === "escape" && body === "c";
        const command = plainCommand(sequence) ?? "";
        if (wipes && !replay.askedToClear && (body === "c" || !replay.emulator.native.alternate)) {
          context.report({
            message: `The program erased the scrollback, with ${body === "c" ? "ESC c" : "ESC [3J"}`,
            advice: `That is the user's history, so erase only the screen. ${ADVICE}`,
            ...replay.moment,
          });
          pushedBefore = [];
        }
        if (found || !/[AFHdf]/.test(command)) return;
        const number = Number.parseInt(body, 10) || 1;
        const isAbsolute = !/[AF]/.test(command);
        if (isAbsolute && number > 1) return;
        const { alternate, cursorRow } = replay.emulator.native;
        if (!alternate && (isAbsolute || number >= cursorRow))
          beginPaint(isAbsolute || number > cursorRow);
      },
      pause() {
        if (!found && pushedBefore.length > 0 && !replay.emulator.native.alternate)
          judge(pushed().rows);
      },
      reshaped() {
        // A reflow moves rows into the scrollback and out of it, whatever the program does.
        const snapshot = replay.emulator.snapshot();
        const start = (snapshot.linesOffset ?? 0) + screenTopOf(snapshot);
        paint = { start, historyRows: replay.emulator.native.historyRows, claimsTop: false };
        pushedBefore = [];
      },
    });
  },
};
