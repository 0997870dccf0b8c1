import type { Line, RunStyle, Snapshot } from "../model/index.js";
import { maskLine } from "./mask-line.js";
import { type Row, RowHistory, standsSince } from "./row-history.js";

/** For the text of a screen that is in no cell. */
export interface TextMasks {
  maskLink(link: string): string;
  maskText(title: string): string;
}

/** Names one character for as long as it stands in its place. */
const lifeOf = (row: Row, offset: number): number => standsSince(row, offset) * 2 ** 20 + offset;

function withMaskedRows({ details: given, ...rest }: Snapshot, rows: Row[]): Snapshot {
  const lines = rest.lines.slice();
  let details = given?.slice();
  for (let index = 0; index < rows.length; index++) {
    const line = rows[index]?.masked;
    if (!line) continue;
    lines[index] = line.content;
    if (line.detail) details ??= lines.map(() => null);
    if (details) details[index] = line.detail;
  }
  return details?.some(Boolean) ? { ...rest, lines, details } : { ...rest, lines };
}

/**
 * The characters to mask in a series of screens. One that is ever part of a secret is masked for as
 * long as it stands in its place, which covers the frames in which the secret is being typed or erased.
 */
export class RowMasks {
  /** By row id, then by `lifeOf`: the reason. */
  readonly #masks = new Map<number, Map<number, string>>();

  /** That of the markers, if they are to stand out. */
  constructor(readonly style?: RunStyle) {}

  get empty(): boolean {
    return this.#masks.size === 0;
  }

  /** `row` is from a `RowHistory` of the series. */
  mark(row: Row, start: number, end: number, reason: string): void {
    const masks = this.#masks.get(row.id) ?? new Map<number, string>();
    this.#masks.set(row.id, masks);
    for (let offset = start; offset < end; offset++) {
      const life = lifeOf(row, offset);
      if (!masks.has(life)) masks.set(life, reason);
    }
  }

  /** Takes the same series again, and gives one screen back for each. */
  *apply(snapshots: Iterable<Snapshot>, texts: TextMasks): Iterable<Snapshot> {
    const history = new RowHistory();
    let title = { given: "", masked: "" };
    let anyMasked = false;
    for (const snapshot of snapshots) {
      const { rows, changed } = history.advance(snapshot);
      for (const index of changed) {
        const row = rows[index] as Row;
        const line = this.#maskRow(row, texts);
        if (line === row.line) continue;
        row.masked = line;
        anyMasked = true;
      }
      const masked = anyMasked ? withMaskedRows(snapshot, rows) : { ...snapshot };
      if (snapshot.title) {
        if (snapshot.title !== title.given) {
          title = { given: snapshot.title, masked: texts.maskText(snapshot.title) };
        }
        masked.title = title.masked;
      }
      yield masked;
    }
  }

  #maskRow(row: Row, texts: TextMasks): Line {
    const masks = this.#masks.get(row.id);
    const reasonAt = (offset: number): string | undefined =>
      offset < row.text.length ? masks?.get(lifeOf(row, offset)) : undefined;
    return maskLine(row.line, masks && reasonAt, (link) => texts.maskLink(link), this.style);
  }
}
