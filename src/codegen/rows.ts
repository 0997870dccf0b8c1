// What an input did to a list when it drew no new text: rows went, changed places or were selected.
// A row is known by a word of its own, since its numbers, its bars and the pane beside it may change.
import { escapeRegExp, type Grid } from "../model/index.js";
import { highlightsOf } from "../model/screens.js";
import { holds } from "./judge.js";
import type { Check } from "./steps.js";

const MAX_GONE = 3;
const MAX_ORDERED = 30;
/** With fewer of the old words left than this, it is another screen and not the same list. */
const SHARE_KEPT = 1 / 3;
/** More marked rows than this are a theme or a selection of text, and no cursor in a list. */
const MAX_SELECTED = 2;

const WORD = /[\p{L}\p{N}](?:[^\s\u2500-\u259f|]*[\p{L}\p{M}\p{N}])?/gu;

interface Word {
  text: string;
  row: number;
  /** Its offset in the row's text. */
  at: number;
}

/** A screen, and those of its words that are safe to store and to expect. */
export class Words {
  readonly grid: Grid;
  readonly all: Word[];
  readonly #text: string;

  /** `steadyParts` gives the stretches of a row that may be used. */
  constructor(grid: Grid, steadyParts: (row: number) => string[]) {
    this.grid = grid;
    this.#text = grid.texts.join("\n");
    this.all = grid.texts.flatMap((line, row) => {
      const parts = steadyParts(row);
      return Array.from(line.matchAll(WORD), ({ 0: text, index: at }) => ({
        text,
        row,
        at,
      })).filter(({ text }) => parts.some((part) => part.includes(text)));
    });
  }

  shows(text: string): boolean {
    return this.#text.includes(text);
  }

  showsOnce(text: string): boolean {
    return this.shows(text) && this.#text.indexOf(text) === this.#text.lastIndexOf(text);
  }
}

const isName = ({ text }: Word): boolean => /\p{L}/u.test(text);
const longestFirst = (a: Word, b: Word): number => b.text.length - a.text.length;

function groupsOf<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups.values()];
}

/** `earlier` is the screen before `before`, which a question such as "Delete it?" may have covered. */
export function rowsGone(earlier: Words | undefined, before: Words, after: Words): Check[] {
  const names = before.all.filter(isName);
  const gone = names.filter(({ text }) => !after.shows(text));
  const listed = (earlier?.all ?? []).filter(
    (word) => isName(word) && gone.some(({ text }) => text === word.text),
  );
  const kept = (screen: Word[]): boolean =>
    screen.filter(({ text }) => after.shows(text)).length >= screen.length * SHARE_KEPT;
  if (!kept(names) && !(earlier && kept(earlier.all.filter(isName)))) return [];
  // New text in the same place is expected already, and says more.
  const isReplaced = ({ row, at, text }: Word): boolean =>
    after.all.some(
      (word) =>
        word.row === row &&
        word.at < at + text.length &&
        at < word.at + word.text.length &&
        !before.shows(word.text) &&
        !earlier?.shows(word.text),
    );
  const perRow = (words: Word[]): string[] =>
    groupsOf(
      words.filter((word) => !isReplaced(word)).sort(longestFirst),
      ({ row }) => row,
    ).flatMap(([longest]) => longest?.text ?? []);
  const rows = perRow(listed);
  // Of a question that has closed, one word is enough.
  const texts =
    rows.length > 0 ? rows.slice(0, MAX_GONE) : perRow(gone).slice(0, earlier ? 1 : MAX_GONE);
  return [...new Set(texts)].map((text) => ({ not: { text } }));
}

/** The words of one column from top to bottom, if those that were there before have changed places. */
export function order(before: Words, after: Words): Check[] {
  const unique = after.all.filter(({ text }) => after.showsOnce(text));
  const oldRows = new Map(
    before.all.filter(({ text }) => before.showsOnce(text)).map(({ text, row }) => [text, row]),
  );
  const isShuffled = (column: Word[]): boolean =>
    column
      .flatMap(({ text }) => oldRows.get(text) ?? [])
      .some((row, index, rows) => row < (rows[index - 1] ?? row));
  // Names line up at their start, and numbers at their end.
  const columns = [
    ...groupsOf(unique, ({ at }) => at),
    ...groupsOf(unique, ({ at, text }) => at + text.length),
  ];
  const weight = (column: Word[]): number => column.length + column.filter(isName).length;
  const [best] = columns.filter(isShuffled).sort((a, b) => weight(b) - weight(a));
  if (!best) return [];
  const texts = best.map(({ text }) => text);
  const firstMoved = best.findIndex((_, index) => isShuffled(best.slice(0, index + 1)));
  const shown = texts.slice(Math.max(0, firstMoved + 1 - MAX_ORDERED)).slice(0, MAX_ORDERED);
  return [{ regex: shown.map(escapeRegExp).join(".*"), flags: "s" }];
}

/** A word that is now drawn as selected and was not. `phrases` are longer texts to try first. */
export function selection(
  before: Words | undefined,
  after: Words,
  phrasesOf: (text: string) => string[],
): Check[] {
  const old = before ? highlightsOf(before.grid) : [];
  const fresh = highlightsOf(after.grid).filter(
    (one) => !old.some(({ text }) => text === one.text),
  );
  if (fresh.length > MAX_SELECTED) return [];
  return fresh.flatMap(({ row, text }) => {
    const words = after.all.filter((word) => word.row === row && text.includes(word.text));
    const names = [...words.filter(isName).sort(longestFirst), ...words].map((word) => word.text);
    const candidates = [...phrasesOf(text).slice(0, 1), ...names].filter((one) => after.shows(one));
    // A text that shows once names its row, where "4.0 KiB" would hold for any.
    const isNamed = (one: string): boolean => after.showsOnce(one) && /\p{L}/u.test(one);
    const check = [...candidates.filter(isNamed), ...candidates]
      .map((one): Check => ({ text: one, highlighted: true }))
      .find((one) => holds(one, after.grid) && !holds(one, before?.grid));
    return check ?? [];
  });
}
