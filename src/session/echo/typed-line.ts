import { stripVTControlCharacters } from "node:util";
import { type Grid, type Position, Rows } from "../../model/index.js";
import { type Character, charactersOf, textOf, withoutBlanks } from "./characters.js";

/** Enough of the answer to a key to tell an echo from a repaint. */
const MAX_ANSWER = 4096;
/** A canonical line holds no more. */
const MAX_KEYS = 4096;

/** Some text that was sent, and where the cursor was. Its row counts those that have scrolled off. */
interface Key extends Position {
  text: string;
  answer: string;
}

/** Where typed text shows. `prompt` is what its first row has before it. Neither has blanks. */
export interface Echo {
  row: number;
  prompt: string;
  text: string;
}

/** What has been typed since the last Enter, and how the program answered. */
export class TypedLine {
  text = "";
  /** A key such as Tab or Up may have changed the line, so `text` is not all of it. */
  edited = false;
  #keys: Key[] = [];
  #answering: Key | undefined;

  get start(): Position | undefined {
    return this.#keys[0];
  }

  /** All that was printed in answer to the typed text. */
  get answers(): string {
    return this.#keys.map(({ answer }) => answer).join("");
  }

  add(text: string, { row, column }: Position): void {
    this.text += text;
    this.#answering = this.#keys.length < MAX_KEYS ? { row, column, text, answer: "" } : undefined;
    if (this.#answering) this.#keys.push(this.#answering);
  }

  /** Any key that is not text. */
  edit(key: string): void {
    this.#answering = undefined;
    if (key === "\x7f") this.text = this.text.replace(/.$/su, "");
    else this.edited = true;
  }

  heard(output: Uint8Array): void {
    const key = this.#answering;
    if (!key || key.answer.length >= MAX_ANSWER) return;
    const length = Math.min(output.length, MAX_ANSWER);
    key.answer += Buffer.from(output.buffer, output.byteOffset, length).toString();
  }

  /** The echo at the cursor. `history` has the lines that Up may have brought back. */
  find(grid: Grid, scrolled: number, history: readonly string[]): Echo | undefined {
    const { cursor } = grid;
    const characters = [...charactersOf(grid, ...this.#rows(grid))];
    const before = characters.filter(
      ({ row, from }) => row < cursor.row || (row === cursor.row && from < cursor.column + 1),
    );
    const typed = withoutBlanks(this.text);
    const shown = textOf(before);
    const whole = [...(this.answers ? [typed] : []), ...(this.edited ? history : [])]
      .filter((text) => text !== "" && shown.endsWith(text))
      .sort((a, b) => b.length - a.length)[0];
    const start = Math.min(
      whole ? startOfLast(before, whole.length) : Infinity,
      this.#firstEchoed(characters, scrolled),
    );
    const first = characters[start];
    if (!first) return undefined;
    const prompt = textOf(characters.slice(0, start).filter(({ row }) => row === first.row));
    const rest = textOf(characters.slice(start));
    // The echo may lag behind the keys, and a suggestion or a hint may follow it.
    const text = !this.edited && (typed.startsWith(rest) || rest.startsWith(typed)) ? typed : rest;
    return { row: first.row + scrolled, prompt, text };
  }

  /** An app paints its own field again for each key, where a line editor only adds to the line. */
  isRepainted({ prompt, text }: Echo): boolean {
    let line = prompt + text;
    const keys = this.#keys.filter((key) => key.text.trim() !== "").slice(-2);
    return (
      keys.length > 0 &&
      keys.reverse().every((key) => {
        const added = withoutBlanks(key.text);
        const painted = withoutBlanks(stripVTControlCharacters(key.answer));
        const repainted = line.length > added.length && painted.includes(line);
        line = line.slice(0, -added.length);
        return repainted;
      })
    );
  }

  /** The first and last row of the line at the cursor. Some editors break a full row themselves. */
  #rows(grid: Grid): [top: number, bottom: number] {
    const runsOn = (row: number): boolean =>
      grid.wrapped(row) || Rows.of(grid).shapes(row).length >= grid.columns - 1;
    let [top, bottom] = [grid.cursor.row, grid.cursor.row];
    let pastedBreaks = this.text.split(/\r\n?|\n/).length - 1;
    while (top > 0 && (runsOn(top - 1) || pastedBreaks-- > 0)) top--;
    while (bottom < grid.rows - 1 && grid.wrapped(bottom)) bottom++;
    return [top, bottom];
  }

  /** The first character that stands where the key that typed it met the cursor. */
  #firstEchoed(characters: readonly Character[], scrolled: number): number {
    const indexes = new Map(characters.map(({ row, from }, index) => [`${row},${from}`, index]));
    return this.#keys.reduce((first, { row, column, text }) => {
      const index = indexes.get(`${row - scrolled},${column}`) ?? Infinity;
      const character = characters[index];
      return character && text.startsWith(character.text) ? Math.min(first, index) : first;
    }, Infinity);
  }
}

/** The index from which the characters hold `length` units of text. */
function startOfLast(characters: readonly Character[], length: number): number {
  let index = characters.length;
  for (let left = length; left > 0; ) left -= (characters[--index] as Character).text.length;
  return index;
}
