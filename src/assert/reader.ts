// Which matches a person would count: not an echo, not hidden text, and not part of a longer number.
import { drawnColors } from "../model/contrast.js";
import {
  asShown,
  baseColors,
  type Cell,
  type CellSpan,
  Color,
  type ExpectedStyle,
  findMatches,
  type Grid,
  type Match,
  type Pattern,
  type Place,
  type Position,
  quote,
  Rows,
  resolveColor,
  runsOf,
  styleOf,
} from "../model/index.js";
import { holdsCell } from "../model/locator/spans.js";
import { findText } from "../model/locator/text-search.js";
import { describePosition } from "../session/index.js";
import { cutsNumber } from "./numbers.js";

/**
 * In the channel that differs most. It takes in the palette's black on the dark theme, and its bright
 * white on the light one. A contrast ratio would also take in ncdu's white on green, which can be read.
 */
const SAME_COLOR_WITHIN = 24;
/** Frames and bars may well blend in, and an emoji has colours of its own. */
const NOT_IN_TEXT_COLOR = /[\u2500-\u259f\u2800-\u28ff\p{Co}\p{Emoji_Presentation}]|\ufe0f/u;

export interface ReaderOptions {
  /** In doubt a check is red, so one for absence sees echoes and hidden text. */
  absence: boolean;
  /** The cells that are echoes, unless those count. */
  echoes?: () => readonly CellSpan[];
  /** What the check says of the text's looks. Text that is asked to be hidden may be. */
  styles?: readonly ExpectedStyle[];
}

export function spansOfMatch(grid: Grid, { start, end, text }: Match): CellSpan[] {
  return Array.from({ length: text === "" ? 0 : end.row - start.row + 1 }, (_, index) => ({
    row: start.row + index,
    from: index === 0 ? start.column : 0,
    to: start.row + index === end.row ? end.column + 1 : grid.columns,
  }));
}

function writtenIn(rows: Rows, spans: readonly CellSpan[]): Position[] {
  const positions: Position[] = [];
  for (const { row, from, to } of spans) {
    const shapes = rows.shapes(row);
    for (let column = from; column < Math.min(to, shapes.length); column++)
      if (shapes[column]?.trim()) positions.push({ row, column });
  }
  return positions;
}

const distanceOf = (a: Color, b: Color): number =>
  Math.max(Math.abs(a.r - b.r), Math.abs(a.g - b.g), Math.abs(a.b - b.b));

/** From a row's few runs, since its cells take several times as long to read. */
function mayHideText(grid: Grid, row: number): boolean {
  const { foreground, background } = baseColors(grid.colors);
  const drawn = (color: number | string): Color => Color.parse(resolveColor(color, grid.colors));
  return runsOf(grid.line(row).content).some((run) => {
    const { h, fg = foreground, bg = background } = styleOf(run) ?? {};
    return h || distanceOf(drawn(fg), drawn(bg)) <= SAME_COLOR_WITHIN;
  });
}

export class Reader {
  readonly absence: boolean;
  readonly #echoes: ReaderOptions["echoes"];
  readonly #styles: readonly ExpectedStyle[];

  constructor({ absence, echoes, styles = [] }: ReaderOptions) {
    this.absence = absence;
    this.#echoes = echoes;
    this.#styles = styles;
  }

  /** For text whose presence works against the check, as that of `hasNotText` does. */
  get opposite(): Reader {
    return new Reader({ absence: !this.absence, echoes: this.#echoes, styles: this.#styles });
  }

  /** Why the text in these cells does not count, if it does not. `pattern` is what found it. */
  objection(grid: Grid, spans: readonly CellSpan[], pattern?: Pattern): string | undefined {
    const rows = Rows.of(grid);
    const written = writtenIn(rows, spans);
    const [first] = written;
    if (!first) return undefined;
    const reason =
      (typeof pattern === "string" && this.#inNumber(rows, spans, pattern)) ||
      (!this.absence && (this.#hidden(rows, written) || this.#echoed(written)));
    return reason ? `The text at ${describePosition(first)} does not count: ${reason}` : undefined;
  }

  /** Each match on the screen, with the objection to it. */
  *matches(grid: Grid, pattern: Pattern): Generator<Judged> {
    for (const match of findMatches(grid, asShown(pattern, this.absence))) {
      const spans = spansOfMatch(grid, match);
      yield { match, spans, objection: this.objection(grid, spans, pattern) };
    }
  }

  /** The cells by which a place reads as the text: all of it, or the best match of a RegExp. */
  evidence(grid: Grid, place: Place, text: Pattern): readonly CellSpan[] {
    const matches = typeof text === "string" ? [] : findText(grid, place, text);
    return (matches.find(({ spans }) => !this.objection(grid, spans)) ?? matches[0] ?? place).spans;
  }

  #inNumber(rows: Rows, spans: readonly CellSpan[], text: string): string | false {
    if (!/^\d|\d$/.test(text)) return false;
    const { grid } = rows;
    const [first, last] = [spans[0], spans.at(-1)] as [CellSpan, CellSpan];
    const whole = (row: number): string => rows.text(row, 0, grid.columns);
    const above = first.row > 0 && grid.wrapped(first.row - 1) ? whole(first.row - 1) : "";
    const below = last.row < grid.rows - 1 && grid.wrapped(last.row) ? whole(last.row + 1) : "";
    const before = above + rows.text(first.row, 0, first.from);
    const after = rows.text(last.row, last.to, grid.columns) + below;
    if (!cutsNumber(before, text, after, this.absence)) return false;
    const longer = /[-−]?[\d.,]*$/.exec(before)?.[0] + text + /^(?:[.,]?\d)*/.exec(after)?.[0];
    return `it cuts a longer number, in ${quote(longer)}. To match a part of one, use a RegExp.`;
  }

  #hidden(rows: Rows, written: readonly Position[]): string | false {
    const { grid } = rows;
    const suspect = new Map<number, boolean>();
    for (const { row, column } of written) {
      if (!suspect.has(row)) suspect.set(row, mayHideText(grid, row));
      if (!suspect.get(row)) continue;
      const reason = this.#whyHidden(rows.cell(row, column), grid);
      if (reason) return reason;
    }
    return false;
  }

  #whyHidden(cell: Cell, { colors }: Grid): string | false {
    if (cell.invisible) {
      const meant = this.#styles.some(({ invisible }) => invisible);
      return !meant && "it is concealed. If that is meant, check for the style invisible: true.";
    }
    if (cell.width === 0 || NOT_IN_TEXT_COLOR.test(cell.text)) return false;
    const { text, background } = drawnColors(cell, colors);
    const distance = distanceOf(text, background);
    // A check of a colour may well be of a dark one. One of text that is not there must say so.
    const meant = this.#styles.some(
      (style) => "foreground" in style && (distance > 0 || "background" in style),
    );
    if (distance > SAME_COLOR_WITHIN || meant) return false;
    return (
      `it is ${text} on ${background}, which cannot be read. If that is meant, check for a style ` +
      "with that foreground and background."
    );
  }

  #echoed(written: readonly Position[]): string | false {
    const echoes = this.#echoes?.() ?? [];
    return (
      echoes.length > 0 &&
      written.every(({ row, column }) => holdsCell(echoes, row, column)) &&
      ECHO
    );
  }
}

export interface Judged {
  match: Match;
  spans: CellSpan[];
  objection: string | undefined;
}

export const ECHO =
  "it is only the echo of a line that was entered. If that is meant, give the option echo: true.";

/** The objections as lines of a failure. A few are enough. */
export const describeObjections = (objections: readonly (string | undefined)[]): string =>
  [...new Set(objections)].filter(Boolean).slice(0, 3).join("\n");
