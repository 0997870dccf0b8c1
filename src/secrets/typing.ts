import type { Emulator } from "../emulator/index.js";
import { decodeInput, type InputEvent } from "../emulator/input-events.js";
import { currentGrid, type Grid } from "../model/index.js";

/** The text keys between two other inputs. Whoever keeps one of its keys keeps this beside it. */
export interface TypedLine {
  text: string;
  /** Some of it was typed where it did not show. */
  hidden: boolean;
}

export interface TypingTerminal {
  readonly emulator: Emulator;
  /** Counts the program's writes. */
  writes(): number;
  /** `null` if it cannot be known. Asking costs a process. */
  lineMode(): { canonical: boolean; echo: boolean } | null;
}

/** The part of a line that went to one place on the screen, and the screen that it began on. */
interface Field {
  text: string;
  readonly line: TypedLine;
  /** Whether the line was hidden before this field, which is judged afresh until it ends. */
  readonly afterHidden: boolean;
  readonly rows: readonly string[];
  readonly row: number;
  /** The row that asks, if its words ask for a secret. */
  readonly askingRow: number | undefined;
  /** The spec called it secret. */
  given: boolean;
  /** Unknown until a key has had no effect. */
  echoOff: boolean | undefined;
  /** The terminal as the latest key met it. */
  last: { writes: number; column: number };
}

const ERASE = "\b";
const END = "\n";
/** Without words that ask for a secret, fewer marks than this may be a rating or a progress bar. */
const TELLING_MARKS = 4;
/** A key that opens a dialog is no part of its field, and a throttled paint may be a key behind. */
const MISSING_MARKS = 2;
/** A shorter value is kept out of stored input, but on a screen it would match ordinary text. */
const SHORTEST_SOUGHT = 4;
const MARKS = /[*•●▪∙·∗✱]+/g;
const ASKS =
  /(?:\b(?:pass ?(?:word|phrase|code)|secret|token|(?:api|access|encryption|same|secret)[ _-]?key|PIN|OTP)\b).*[:：?›>»…] ?[*•●▪∙·∗✱]*$/i;
/** Near a field that shows nothing at all, fewer words will do. */
const MENTIONS = /\b(?:pass ?(?:word|phrase|code)|PIN|(?:input|typing) is (?:masked|hidden))\b/i;
const NEAR_ROWS = 3;
/** Commands repeat a few keys, such as j and k. */
const DIFFERENT_KEYS = 4;
/** A shell's or an interpreter's line, which may end in the same words. */
const COMMAND_LINE = /^(?:>>>|\.\.\.|\S*[$#%]) /;

/** What an input types, with `ERASE` for Backspace and `END` for any key that is no text. */
function textOf(bytes: Uint8Array): string {
  const [first = 0] = bytes;
  if (bytes.length === 1 && first < 0x7f && first !== 0x08)
    return first < 0x20 ? END : String.fromCharCode(first);
  const events: InputEvent[] = [];
  decodeInput(bytes, events);
  const typed = (event: InputEvent): string => {
    if (event.type === "paste") return event.text.replace(/[\0-\x1f]/g, END);
    if (event.type !== "key") return END;
    if (event.action === "release") return "";
    if (event.name === "Backspace") return ERASE;
    return /^[^\0-\x1f]+$/.test(event.text) ? event.text : END;
  };
  return events.map(typed).join("");
}

const marksIn = (text = ""): number =>
  Math.max(0, ...Array.from(text.matchAll(MARKS), ([run]) => run.length));

/** The row at the cursor, or the last one above it, if that waits for a secret. */
function askingRowOf({ texts, cursor, cursorVisible }: Grid): number | undefined {
  let { row } = cursor;
  if (cursorVisible && cursor.column < (texts[row]?.length ?? 0)) return undefined;
  while (row > 0 && texts[row] === "") row--;
  const text = texts[row] ?? "";
  return ASKS.test(text) && !COMMAND_LINE.test(text) ? row : undefined;
}

/**
 * Follows what is typed, and tells from the screen whether it went to a password prompt or a masked
 * field. It judges afterwards, so keys that show cost no look at the terminal's settings.
 */
export class Typing {
  /** The line that the latest input belongs to, if that was text. */
  latest: TypedLine | undefined;
  readonly #terminal: TypingTerminal;
  readonly #onSecret: (value: string) => void;
  #line: TypedLine | undefined;
  #field: Field | undefined;

  constructor(terminal: TypingTerminal, onSecret: (value: string) => void) {
    this.#terminal = terminal;
    this.#onSecret = onSecret;
  }

  /** Whether the last key was part of `secret` input. */
  get inSecret(): boolean {
    return !!this.#field?.given;
  }

  /** Whether the program can be seen to wait for a secret, before any of it is typed. */
  asksForSecret(): boolean {
    const mode = this.#terminal.lineMode();
    if (mode?.echo) return false;
    return !!mode?.canonical || askingRowOf(this.#grid) !== undefined;
  }

  /** Call it with each input, when the program has dealt with the one before. */
  beforeInput(bytes: Uint8Array, given: boolean): void {
    const [first = "", ...rest] = textOf(bytes).split(END);
    // The release of a key belongs with its press.
    if (first === "" && rest.length === 0) return;
    if (first !== "") this.#type(first, given);
    this.latest = first === "" ? undefined : this.#line;
    if (rest.length === 0) return;
    // Text that comes with its Enter leaves no time to see whether it shows.
    const field = this.#field;
    if (field && first !== "" && !given && !this.#terminal.emulator.modes.bracketedPaste)
      field.echoOff ||= this.asksForSecret();
    this.#endField(first === "");
    if (rest.some(Boolean)) {
      this.latest ??= { text: "", hidden: given };
      this.latest.text += END + rest.join(END);
    }
    this.#line = undefined;
  }

  /** The secrets in the field that is being typed, as far as it has got. */
  pending(): string[] {
    return this.#field ? this.#judge(this.#field, true) : [];
  }

  /** Call it while the screen can still be read. */
  end(): void {
    this.#endField(true);
    this.#line = undefined;
  }

  get #grid(): Grid {
    return currentGrid(this.#terminal.emulator.screen);
  }

  /** It runs for every key, so it reads the screen only where a field begins. */
  #type(text: string, given: boolean): void {
    const { cursorRow, cursorColumn, cursorVisible } = this.#terminal.emulator.native;
    const before = this.#field;
    // Backspace corrects a secret, though nobody calls it one.
    if (before && before.given !== given && text !== ERASE) this.end();
    else if (before && cursorVisible && cursorRow !== before.row) this.#endField(true);
    else if (before) this.#askIfIgnored(before);
    this.#line ??= { text: "", hidden: false };
    const line = this.#line;
    const last = { writes: this.#terminal.writes(), column: cursorColumn };
    if (!this.#field) {
      const grid = this.#grid;
      this.#field = {
        ...{ text: "", line, given, last, echoOff: undefined, afterHidden: line.hidden },
        ...{ rows: [...grid.texts], row: cursorRow, askingRow: askingRowOf(grid) },
      };
    }
    const field = this.#field;
    field.last = last;
    line.hidden ||= given;
    for (const typed of [field, line]) {
      if (!text.includes(ERASE)) typed.text += text;
      else {
        for (const key of text)
          typed.text = key === ERASE ? typed.text.replace(/.$/u, "") : typed.text + key;
      }
    }
  }

  #askIfIgnored(field: Field): void {
    if (field.echoOff !== undefined || field.given) return;
    const { native } = this.#terminal.emulator;
    const { writes, column } = field.last;
    // Other output, such as a spinner's, may come while a prompt waits.
    const ignored =
      writes === this.#terminal.writes() ||
      (native.cursorColumn === column && native.cursorVisible && !native.alternate);
    if (!ignored) return;
    const mode = this.#terminal.lineMode();
    field.echoOff = !!mode?.canonical && !mode.echo;
  }

  #endField(wasSent: boolean): void {
    const field = this.#field;
    this.#field = undefined;
    for (const value of field ? this.#judge(field, wasSent) : []) this.#onSecret(value);
  }

  #judge(field: Field, wasSent: boolean): string[] {
    const { text, given } = field;
    if (given) return [text];
    const grid = this.#grid;
    if (wasSent) this.#askIfIgnored(field);
    const values = field.echoOff ? [text] : wasSent ? this.#unshown(field, grid) : [];
    field.line.hidden = field.afterHidden || values.length > 0;
    return values.filter((value) => value.length >= SHORTEST_SOUGHT);
  }

  /** In raw mode no terminal echoes, so only what the program drew can tell. */
  #unshown({ text, rows, row: startRow, askingRow }: Field, { texts }: Grid): string[] {
    const keys = [...text];
    const changed = texts.flatMap((now, row) => (now === rows[row] ? [] : row));
    const end = text.trimEnd().slice(-TELLING_MARKS);
    if (end === "" || changed.some((row) => texts[row]?.includes(end))) return [];
    if (askingRow !== undefined) {
      const [before, now] = [rows, texts].map((all) => all[askingRow]?.replace(MARKS, "").trim());
      const silent = changed.every((row) => marksIn(texts[row]) > 0);
      if (before === now && (silent || !changed.includes(askingRow))) return [text];
    }
    const isSilent = changed.every((row) => rows[row]?.startsWith(texts[row] ?? ""));
    const near = rows.slice(Math.max(0, startRow - NEAR_ROWS), startRow + NEAR_ROWS + 1);
    if (isSilent && new Set(keys).size >= DIFFERENT_KEYS && near.some((row) => MENTIONS.test(row)))
      return [text];
    for (const row of changed) {
      const marks = marksIn(texts[row]);
      if (marks <= marksIn(rows[row]) || marks - marksIn(rows[row]) > keys.length) continue;
      const asked = [row, row - 1].some((at) => ASKS.test(`${texts[at] ?? ""}:`));
      const matches = marks >= Math.max(TELLING_MARKS, keys.length - MISSING_MARKS);
      if (asked || (matches && new Set(keys).size > 2)) return [text, keys.slice(-marks).join("")];
    }
    return [];
  }
}
