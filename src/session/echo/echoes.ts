// Which text on the screen is only the echo of a line that the spec entered. `typed-line` finds the
// echo when Enter is pressed, and this file keeps it and finds it again later.
import type { Emulator } from "../../emulator/index.js";
import type { Sink } from "../../live/index.js";
import { type CellSpan, currentGrid, type Grid, type Screen } from "../../model/index.js";
import { charactersOf, spelling, textOf, withoutBlanks } from "./characters.js";
import { type Echo, TypedLine } from "./typed-line.js";

const MAX_ECHOES = 1000;
const [PASTE_START, PASTE_END] = ["\x1b[200~", "\x1b[201~"];
const [CR, LF] = [0x0d, 0x0a];
/** Ctrl+C, Ctrl+D and Ctrl+U leave no line behind. */
const ABANDONS = /[\x03\x04\x15]/;
const CLEARS = ["\x1b[2J", "\x1b[H\x1b[J", "\x1bc"].map((text) => Buffer.from(text));

// A registered symbol, so that a matcher from another copy of the package finds them.
const ECHOES = Symbol.for("ghostspec.echoes");

interface Entered extends Echo {
  alternate: boolean;
  /** The screen was cleared since. */
  erased?: boolean;
  /** A resize has reflowed it to a row that is unknown. */
  moved?: boolean;
}

/** Those of a session's live screen. */
export const echoesOf = (screen: Screen): Echoes | undefined => Reflect.get(screen, ECHOES);

export class Echoes implements Sink {
  readonly #emulator: Emulator;
  readonly #lineMode: () => { canonical: boolean; echo: boolean } | null;
  readonly #entered: Entered[] = [];
  #line = new TypedLine();
  /** The last echo, if it is one only provided that Enter is answered with a new line. */
  #unconfirmed: Entered | undefined;
  #scrolledAtInput = 0;

  /** `lineMode` asks the kernel, which takes milliseconds. */
  constructor(emulator: Emulator, lineMode: () => { canonical: boolean; echo: boolean } | null) {
    this.#emulator = emulator;
    this.#lineMode = lineMode;
    Object.defineProperty(emulator.screen, ECHOES, { value: this });
  }

  /** The cells that are echoes. With `replay`, those of an earlier frame that it shows. */
  cells(replay?: Emulator): CellSpan[] {
    const emulator = replay ?? this.#emulator;
    if (this.#entered.length === 0) return [];
    const grid = currentGrid(emulator.screen);
    const { alternate } = emulator.native;
    const scrolled = alternate ? 0 : emulator.scrolled;
    const inPlace = this.#entered.flatMap((echo) => {
      if (echo.alternate !== alternate || (echo.erased && !replay)) return [];
      const row = echo.row - scrolled;
      return [
        ...(echo.moved ? (findWhole(grid, echo)[0] ?? []) : []),
        ...(row >= 0 && (replay || !echo.moved) ? spelling(grid, row, echo.prompt, echo.text) : []),
      ];
    });
    return [...inPlace, ...this.#typedAhead().flatMap((echo) => findWhole(grid, echo).flat())];
  }

  /** How many lines of a transcript that read so are echoes from this offset on. */
  countIn(line: string, offset: number): number {
    const [whole, before] = [withoutBlanks(line), withoutBlanks(line.slice(0, offset))];
    return [...this.#entered.filter(({ alternate }) => !alternate), ...this.#typedAhead()].filter(
      ({ prompt, text }) => before.length >= prompt.length && whole === prompt + text,
    ).length;
  }

  beforeInput(): void {
    this.#scrolledAtInput = this.#emulator.scrolled;
  }

  input({ data }: { data: Uint8Array }): void {
    const text = Buffer.from(data.buffer, data.byteOffset, data.length).toString();
    const { native } = this.#emulator;
    const scrolled = native.alternate ? 0 : this.#scrolledAtInput;
    let at = { row: scrolled + native.cursorRow, column: native.cursorColumn };
    if (text.startsWith(PASTE_START)) {
      this.#line.add(text.slice(PASTE_START.length, -PASTE_END.length), at);
    } else if (text.startsWith("\x1b")) this.#line.edit(text);
    else {
      let lines = 0;
      for (const { 0: part, index } of text.matchAll(/[^\0-\x1f\x7f]+|./gs)) {
        if (part === "\r" || part === "\n") {
          const width = at.column + (index > 0 ? this.#line.text.length : 0);
          if (lines++ === 0) this.#enter(scrolled, index > 0);
          else this.#keep(this.#stillToCome());
          this.#line = new TypedLine();
          at = { row: at.row + Math.max(1, Math.ceil(width / native.columns)), column: 0 };
        } else if (ABANDONS.test(part)) this.#line = new TypedLine();
        else if (/^[\0-\x1f\x7f]/.test(part)) this.#line.edit(part);
        else this.#line.add(part, at);
      }
    }
  }

  output({ data }: { data: Uint8Array }): void {
    this.#line.heard(data);
    if (this.#unconfirmed && data[0] !== CR && data[0] !== LF) this.#entered.pop();
    this.#unconfirmed = undefined;
    if (this.#entered.at(-1)?.erased ?? this.#entered.length === 0) return;
    const { alternate } = this.#emulator.native;
    const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
    if (!CLEARS.some((clear) => bytes.includes(clear))) return;
    for (const echo of this.#entered) if (echo.alternate === alternate) echo.erased = true;
  }

  resize(): void {
    for (const echo of this.#entered) echo.moved ||= echo.row >= this.#scrolledAtInput;
  }

  /** `withText` is whether the Enter came in one piece with text, which has had no time to show. */
  #enter(scrolled: number, withText: boolean): void {
    const line = this.#line;
    if (!line.start && !line.edited) return;
    const { native, screen } = this.#emulator;
    // No line editor works so. There, only what the kernel repeats byte for byte is an echo.
    const fullScreen = native.alternate || !native.cursorVisible;
    const { answers } = line;
    if (fullScreen && (answers === "" || !line.text.startsWith(answers))) return;
    const history = this.#entered.map(({ text }) => text);
    const shown = line.find(currentGrid(screen), scrolled, history);
    if (shown && line.isRepainted(shown)) return;
    const kept = this.#keep(shown ?? (this.#willEcho(withText) ? this.#stillToCome() : undefined));
    if (fullScreen && answers === line.text) this.#unconfirmed = kept;
  }

  /** For text of which nothing shows: it is a password, or its echo is on the way. */
  #willEcho(withText: boolean): boolean {
    if (this.#line.text === "" || (!withText && this.#line.answers !== "")) return false;
    const mode = this.#lineMode();
    return withText ? !mode || mode.echo || !mode.canonical : !!mode?.echo;
  }

  #stillToCome(): Echo | undefined {
    const { start, text } = this.#line;
    if (!start) return undefined;
    const { native, screen, scrolled } = this.#emulator;
    const row = start.row - (native.alternate ? 0 : scrolled);
    const before = [...charactersOf(currentGrid(screen), row, row)];
    const prompt = textOf(before.filter(({ from }) => from < start.column));
    return { row: start.row, prompt, text: withoutBlanks(text) };
  }

  #keep(echo: Echo | undefined): Entered | undefined {
    this.#unconfirmed = undefined;
    if (!echo?.text) return undefined;
    const entered = { ...echo, alternate: this.#emulator.native.alternate };
    if (this.#entered.push(entered) > MAX_ECHOES) this.#entered.shift();
    return entered;
  }

  /** A line that was entered while a command ran is shown again at the shell's next prompt. */
  #typedAhead(): Omit<Echo, "row">[] {
    let prompt = "";
    return this.#entered.flatMap((echo) => {
      prompt = echo.prompt || prompt;
      return prompt && !echo.prompt ? [{ prompt, text: echo.text }] : [];
    });
  }
}

/** Each place where the whole echo follows its prompt, from the top. */
function findWhole(grid: Grid, { prompt, text }: Omit<Echo, "row">): CellSpan[][] {
  return grid.texts
    .map((_, row) => spelling(grid, row, prompt, text))
    .filter((characters) => textOf(characters) === text);
}
