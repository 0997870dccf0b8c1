import { inWord, occurrences, type Stretch } from "./search.js";

/** How much of its row goes with a piece, which may itself be one letter. */
const CONTEXT = 4;
/** A piece that is this long is masked without its row. */
const TELLING_LENGTH = 5;
const MOST_PIECES = 200;

/** What single rows held of a secret. A failure quotes one row, in which no search could tell it. */
export class RowPieces {
  /** By the text around a piece: its place in that. */
  readonly pieces = new Map<string, Stretch>();

  add(row: string, { start, end }: Stretch): void {
    if (this.pieces.size >= MOST_PIECES) this.pieces.clear();
    const context = end - start >= TELLING_LENGTH ? 0 : CONTEXT;
    const from = Math.max(0, start - context);
    const text = row.slice(from, end + context);
    if (text.trim().length > 1)
      this.pieces.set(text, { start: start - from, end: Math.min(end - from, text.length) });
  }

  share(other: RowPieces): void {
    for (const [text, piece] of other.pieces) this.pieces.set(text, piece);
  }

  *find(text: string): Iterable<Stretch> {
    for (const [around, { start, end }] of this.pieces) {
      for (const at of occurrences(text, around)) {
        const isApart = !inWord(text, at + start - 1) && !inWord(text, at + end);
        if (isApart || around.length >= TELLING_LENGTH) yield { start: at + start, end: at + end };
      }
    }
  }
}
