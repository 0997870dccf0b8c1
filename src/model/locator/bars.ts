// A selection is one of several like things. A title bar, a status bar, a legend of keys and a
// table's header are painted in the same ways, but have nothing like them beside them.
import type { CellSpan } from "../grid.js";
import { type Run, WRITING } from "./backgrounds.js";
import { type Label, splitLabel } from "./labels.js";
import { backdropOf } from "./looks.js";
import type { Rows } from "./rows.js";
import { holdsCell } from "./spans.js";

/** A message and two rows of keys. */
const MAX_FOOTER_ROWS = 3;
const COLUMN_GAP = / {2,}|[│┃║|]/;
const WORD = /[\p{L}\p{N}]/u;
const NUMBER = /^[-+$]?\d/;

/** A row of a container that has text. */
interface Line extends CellSpan {
  words: Label[];
  runs: Run[];
  /** All its text is on other backgrounds than the container's. */
  painted: boolean;
  /** Whether such a background reaches its right end, and both ends. */
  reachesEnd: boolean;
  fills: boolean;
}

function lineOf(rows: Rows, span: CellSpan, all: readonly Run[]): Line {
  const runs = all.filter(({ row, from }) => holdsCell([span], row, from));
  const words = splitLabel(rows, span, /[ \u2500-\u259f]/).filter(({ text }) => WORD.test(text));
  const painted = words.every(({ row, from, to }) =>
    [from, to - 1].every((column) => holdsCell(runs, row, column)),
  );
  // Programs leave the screen's last cell alone, since writing there may scroll it.
  const reaches = (column: number): boolean =>
    runs.some(({ color }) => color.hex === backdropOf(rows, rows.cell(span.row, column)).hex);
  const reachesEnd = reaches(Math.max(span.from, span.to - 2));
  return { ...span, words, runs, painted, reachesEnd, fills: reachesEnd && reaches(span.from) };
}

const colorsOf = ({ runs }: Line): Set<string> => new Set(runs.map(({ color }) => color.hex));

/** Whether the other row starts where this one does, and has most of its columns. */
function linesUp(rows: Rows, line: Line, other: Line): boolean {
  const meets = ({ from, to }: Label, words = other.words): boolean =>
    words.some((word) => word.from === from || word.to === to);
  const columns = splitLabel(rows, line, COLUMN_GAP)
    .filter(({ text }) => WRITING.test(text))
    .slice(1);
  const shared = columns.filter((column) => meets(column)).length;
  // Either may start with a mark of its state, such as a tick or a letter.
  const starts = line.words.slice(0, 2).some((word) => meets(word, other.words.slice(0, 1)));
  const marked = meets(line.words[0] as Label, other.words.slice(0, 2));
  return (starts || marked) && (columns.length === 0 || 2 * shared > columns.length);
}

class Container {
  readonly #rows: Rows;
  readonly #lines: Line[];
  readonly #top: number;
  readonly #bottom: number;

  constructor(rows: Rows, own: readonly CellSpan[], runs: readonly Run[]) {
    this.#rows = rows;
    this.#lines = own.map((span) => lineOf(rows, span, runs)).filter(({ words }) => words[0]);
    this.#top = own[0]?.row ?? 0;
    this.#bottom = own.at(-1)?.row ?? 0;
  }

  /** Only a whole terminal has bars at its edges. In a frame, a list may well begin or end there. */
  bars(isTerminal: boolean): Line[] {
    const marked = this.#lines.filter(({ runs }) => runs.length > 0);
    const bars = marked.filter((line) => this.#isHeader(line) || isBadges(line));
    if (!isTerminal) return bars;
    for (const line of marked.toReversed()) {
      if (this.#isAtEdge(line, bars) && !this.#hasPeer(line)) bars.push(line);
      else if (this.#isPrompt(line)) bars.push(line);
    }
    // Where a row in the middle is selected, a lone one at the very edge is not, however it lines up.
    const rest = marked.filter((line) => line.painted && !bars.includes(line));
    const isOuter = (line: Line): boolean =>
      [this.#top, this.#bottom].includes(line.row) &&
      line.fills &&
      !rest.some(({ row }) => Math.abs(row - line.row) === 1);
    return rest.every(isOuter) ? bars : [...bars, ...rest.filter(isOuter)];
  }

  #at(row: number, { from, to }: CellSpan): Line | undefined {
    return this.#lines.find((line) => line.row === row && line.from < to && from < line.to);
  }

  /** The nearest row above or below that is not painted, if only painted ones lie between. */
  #neighbour(line: Line, step: number): Line | undefined {
    let other = this.#at(line.row + step, line);
    while (other?.painted) other = this.#at(other.row + step, line);
    return other;
  }

  #hasPeer(line: Line): boolean {
    return [-1, 1].some((step) => {
      const other = this.#neighbour(line, step);
      return !!other && !isLegend(other) && linesUp(this.#rows, line, other);
    });
  }

  #isAtEdge(line: Line, bars: readonly Line[]): boolean {
    const { row, painted } = line;
    if (row > this.#bottom - MAX_FOOTER_ROWS && row > this.#top) {
      const onBar = bars.some((bar) => bar.row === row + 1);
      if (isLegend(line) || (painted && (line.fills || onBar || row === this.#bottom))) return true;
      const wide = line.runs.some(({ from, to }) => 2 * (to - from) > line.to - line.from);
      if ((line.reachesEnd || wide) && row === this.#bottom) return true;
    }
    if (line !== this.#lines[0]) return false;
    const standsApart = painted && this.#lines.length > 1 && !this.#at(row + 1, line);
    return standsApart || (row === this.#top && line.fills);
  }

  /** A pager's, at whose end the cursor waits. Only a short file's is above the last row. */
  #isPrompt(line: Line): boolean {
    const { cursor, cursorVisible } = this.#rows.grid;
    const last = line.words.at(-1) as Label;
    const atEnd = cursor.column >= last.to && cursor.column <= (line.runs.at(-1)?.to ?? 0) + 1;
    const waits = cursorVisible && cursor.row === line.row && atEnd;
    return waits && line.painted && (line.row === this.#bottom || last.text === "(END)");
  }

  /** Names over numbers, names in capitals, or names of which one is marked over a selected row. */
  #isHeader(line: Line): boolean {
    const { words } = line;
    const [above, below] = [-1, 1].map((step) => this.#at(line.row + step, line));
    if (words.length < 2 || words.some(({ text }) => NUMBER.test(text))) return false;
    if (above && !above.painted && linesUp(this.#rows, line, above)) return false;
    const columns = splitLabel(this.#rows, line, COLUMN_GAP);
    const isUnderlined = ({ row, from }: Label): boolean =>
      this.#rows.cell(row, from).underline > 0;
    if (columns.length > 1 && below && words.every(isUnderlined)) return true;
    if (!line.painted || columns.length < 3) return false;
    const capitals = words.filter(({ text }) => text === text.toUpperCase());
    const numbers = below?.words.filter(({ text }) => NUMBER.test(text)) ?? [];
    return 3 * capitals.length > 2 * words.length || numbers.length > 1;
  }
}

/** Keys and what they do, in turn: one colour starts again after other text. */
function isLegend({ runs, words }: Line): boolean {
  return runs.some((run, index) => {
    const next = runs.slice(index + 1).find(({ color }) => color.hex === run.color.hex);
    return !!next && words.some(({ from, to }) => from < next.from && to > run.to);
  });
}

/** Labels that each have a colour of their own, so that none is the exception. */
function isBadges(line: Line): boolean {
  const apart = line.runs.some((run, index) => run.from > (line.runs[index - 1]?.to ?? Infinity));
  const inverse = line.runs.filter((run) => run.inverse).length;
  // Inverse video beside coloured labels is the exception among them.
  return line.painted && apart && inverse !== 1 && colorsOf(line).size === line.runs.length;
}

/** The one label of a menu bar or a tab bar that has another background than the rest of it. */
function openedIn(rows: Rows, bar: Line): Run[] {
  if (bar.row > 0 || !bar.fills || colorsOf(bar).size !== 2) return [];
  const labelsIn = (runs: Run[]): number =>
    runs.flatMap((run) => splitLabel(rows, run, COLUMN_GAP)).length;
  return bar.runs.filter((run) => {
    const others = bar.runs.filter(({ color }) => color.hex !== run.color.hex);
    return others.length === bar.runs.length - 1 && labelsIn([run]) === 1 && labelsIn(others) > 2;
  });
}

/** The runs that stand out in a container, without those that are its bars. */
export function withoutBars(
  rows: Rows,
  own: readonly CellSpan[],
  runs: readonly Run[],
  isTerminal: boolean,
): Run[] {
  if (runs.length === 0) return [];
  const bars = new Container(rows, own, runs).bars(isTerminal);
  const dropped = new Set(bars.flatMap((bar) => bar.runs));
  for (const run of bars.flatMap((bar) => openedIn(rows, bar))) dropped.delete(run);
  return runs.filter((run) => !dropped.has(run));
}
