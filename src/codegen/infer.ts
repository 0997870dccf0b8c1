// Works out what to expect after an input. Every check is tried on both screens: it must hold on
// the one after, and not on the one before, or it would pass before the program has done anything.
import { isDeepStrictEqual } from "node:util";
import { changesSince } from "../model/changes.js";
import { type CellSpan, escapeRegExp, type Grid, gridOf, type Snapshot } from "../model/index.js";
import { topIndex } from "../model/screens.js";
import type { Privacy } from "./history.js";
import { allowingEcho, count, holds } from "./judge.js";
import { order, rowsGone, selection, Words } from "./rows.js";
import type { Check } from "./steps.js";
import type { Volatile } from "./volatile.js";

const MAX_CHECKS = 4;
const MAX_LENGTH = 70;
/** Text this short is easily part of something else, so it must be its whole row. */
const SHORT = 6;
/** Frames and gaps part the phrases of a row. */
const BREAKS = /[\u2500-\u259f]+|\s{2,}/u;
const SYMBOLS_AT_ENDS = /^(?:[^\p{L}\p{N}!-~]\/?)+|[^\p{L}\p{M}\p{N}!-~]+$/gu;

export interface Change {
  before: Snapshot | undefined;
  earlier: Snapshot | undefined;
  reacted?: Snapshot;
  after: Snapshot;
  echoes: readonly CellSpan[];
  /** What the input typed, which the screen may only be repeating. */
  typed: string;
}

export interface Inferred {
  checks: Check[];
  /** They show no more than that the keys arrived. */
  weak: boolean;
}

interface Phrase {
  row: number;
  where: { text: string } | { regex: string };
  text: string;
  isEcho: boolean;
}

const letters = (text: string): number => text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;

const shortened = (text: string): string =>
  text.length <= MAX_LENGTH ? text : [...text].slice(0, MAX_LENGTH).join("").replace(/ \S*$/, "");

export class Inference {
  readonly #volatile: Volatile;
  readonly #privacy: Privacy;
  readonly #read = new WeakMap<Snapshot, Words>();

  constructor(volatile: Volatile, privacy: Privacy) {
    this.#volatile = volatile;
    this.#privacy = privacy;
  }

  /** The phrases of a line that are safe to store and to expect, the most telling first. */
  phrasesOf(line: string, withoutNumbers = false): string[] {
    return this.#volatile
      .steadyParts(line)
      .flatMap((part) => part.split(BREAKS))
      .flatMap((part) => (withoutNumbers ? part.split(/\d+/) : part))
      .map((part) => shortened(part.replace(SYMBOLS_AT_ENDS, "")))
      .filter((text) => text !== "" && this.#privacy.storable(text) === text)
      .sort((a, b) => letters(b) - letters(a));
  }

  infer(change: Change): Inferred {
    const { checks, weak } = this.#candidates(change);
    const after = gridOf(change.after);
    const sound = checks.filter((check) => holds(check, after));
    return { checks: sound.map((check) => allowingEcho(check, after, change.echoes)), weak };
  }

  #candidates(change: Change): Inferred {
    const before = change.before && gridOf(change.before);
    const after = gridOf(change.after);
    const phrases = this.#freshPhrases(change);
    const isNew = ({ where }: Phrase): boolean =>
      count(before, where) === 0 && count(after, where) > 0;
    const own = phrases.filter(({ isEcho }) => !isEcho);
    const telling = this.#best(
      own.filter((one) => letters(one.text) > 0 && isNew(one)),
      after,
    );
    const list = this.#ofList(change);
    const checks = [
      ...telling.filter(({ text }) => !list.some((one) => one.text && one.text === text)),
      ...list,
    ];
    const [echo] = phrases
      .filter((one) => one.isEcho && isNew(one))
      .sort((a, b) => letters(b.text) - letters(a.text));
    // In an editor, what was typed is the result.
    const edited = echo && change.after.alternate ? [echo.where] : [];
    if (checks.length > 0) return { checks: [...checks, ...edited], weak: false };

    const prompt = own.findLast(isNew);
    if (prompt) return { checks: [prompt.where], weak: false };
    // The same answer again, or only the next prompt.
    const again = own.find(({ where }) => count(after, where) > count(before, where));
    if (again)
      return { checks: [{ ...again.where, count: count(after, again.where) }], weak: false };
    if (echo) return { checks: [echo.where], weak: true };
    return { checks: this.#withoutNewText(change), weak: change.typed !== "" };
  }

  #freshPhrases({ before, reacted, after, typed }: Change): Phrase[] {
    const { texts } = gridOf(after);
    const stored = gridOf(this.#privacy.storableScreen(after)).texts;
    const sameScreen = before?.alternate === after.alternate ? before : undefined;
    const at = (other: Snapshot, row: number): number => row + topIndex(after) - topIndex(other);
    const earlier = reacted && gridOf(reacted).texts;
    const cursorRow = sameScreen && gridOf(sameScreen).cursor.row;
    const input = typed.trim();
    const rows = changesSince(sameScreen, after).rows.filter((row) => row >= 0);
    return rows.flatMap((row) => {
      const line = texts[row] ?? "";
      // A row whose numbers changed with no input is a counter.
      const was = (reacted && earlier?.[at(reacted, row)]) ?? line;
      const counts = was !== line && was.replace(/\d+/g, "") === line.replace(/\d+/g, "");
      const typedHere =
        input !== "" &&
        !!sameScreen &&
        at(sameScreen, row) === cursorRow &&
        line.includes(input.slice(0, 8));
      return this.phrasesOf(stored[row] ?? "", counts)
        .filter(
          (text) => line.includes(text) && (stored[row] === line || !/^\[?\*+\]?$/.test(text)),
        )
        .map((text) => {
          const whole =
            text === line && ((text.length <= SHORT && /\w$/.test(text)) || /\d$/.test(text));
          const where = whole ? { regex: `^${escapeRegExp(text)}$` } : { text };
          const isEcho = typedHere || input === text || (text.length > 3 && input.includes(text));
          return { row, where, text, isEcho };
        });
    });
  }

  /** One phrase a row: the last row, which shows that the painting is over, and the most telling. */
  #best(phrases: Phrase[], after: Grid): Check[] {
    const unique = phrases.filter(({ where }) => count(after, where) === 1);
    const pool = unique.length > 0 ? unique : phrases;
    const perRow = pool.filter((one, index) => pool[index - 1]?.row !== one.row);
    const [first, last] = [perRow[0], perRow.at(-1)];
    const ranked = perRow.toSorted((a, b) => letters(b.text) - letters(a.text));
    const chosen = new Set([...new Set([last, first, ...ranked])].slice(0, MAX_CHECKS));
    const checks = perRow.filter((one) => chosen.has(one)).map(({ where }) => where);
    return checks.filter((one, index) => !isDeepStrictEqual(one, checks[index - 1]));
  }

  #words(snapshot: Snapshot): Words {
    const known = this.#read.get(snapshot);
    if (known) return known;
    const stored = gridOf(this.#privacy.storableScreen(snapshot)).texts;
    const words = new Words(gridOf(snapshot), (row) =>
      this.#volatile.steadyParts(stored[row] ?? ""),
    );
    this.#read.set(snapshot, words);
    return words;
  }

  /** The selection, the order of the rows, and those that went. */
  #ofList({ earlier, before, after, typed }: Change): Check[] {
    const now = this.#words(after);
    const selected = selection(before && this.#words(before), now, (text) =>
      this.phrasesOf(text),
    ).filter(({ text = "" }) => !typed.includes(text));
    const isSameScreen = (other: Snapshot | undefined): other is Snapshot =>
      other?.alternate === after.alternate &&
      (after.alternate || topIndex(other) === topIndex(after));
    if (!isSameScreen(before)) return selected;
    const old = this.#words(before);
    const older = isSameScreen(earlier) ? this.#words(earlier) : undefined;
    const changes = [...order(old, now), ...rowsGone(older, old, now)];
    return [...selected, ...changes.filter((check) => !holds(check, old.grid))];
  }

  /** A mark changed, something went away, or only the cursor moved. */
  #withoutNewText({ before, after }: Change): Check[] {
    if (before?.alternate !== after.alternate) return [];
    const [old, grid] = [gridOf(before), gridOf(after)];
    const scrolled = !after.alternate && topIndex(after) !== topIndex(before);
    const stored = scrolled ? [] : gridOf(this.#privacy.storableScreen(before)).texts;
    // A tick or a pointer beside a label, which its phrase leaves out.
    const marked = gridOf(this.#privacy.storableScreen(after))
      .texts.flatMap((line, row) =>
        scrolled || line === old.texts[row] ? [] : this.#volatile.steadyParts(line),
      )
      .flatMap((part) => part.split(BREAKS).map((text) => shortened(text.trim())))
      .filter(
        (text) => letters(text) > 0 && count(old, { text }) === 0 && count(grid, { text }) > 0,
      );
    if (marked.length > 0) return marked.slice(0, MAX_CHECKS).map((text) => ({ text }));
    const gone = stored
      .flatMap((line, row) => (line === grid.texts[row] ? [] : this.phrasesOf(line)))
      .sort((a, b) => letters(b) - letters(a))
      .find((text) => letters(text) > 0 && count(old, { text }) > 0 && count(grid, { text }) === 0);
    if (gone) return [{ not: { text: gone } }];
    const moved =
      after.alternate && grid.cursorVisible && !isDeepStrictEqual(old.cursor, grid.cursor);
    return moved ? [{ cursor: grid.cursor }] : [];
  }
}
