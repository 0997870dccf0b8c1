import {
  type Command,
  controlMeaning,
  csiMeaning,
  escapeMeaning,
  type Meaning,
  PROMPT_MARK,
} from "./commands.js";
import { endOfPlainCsi, endOfText } from "./shortcuts.js";

const GROUND = 0;
const ESCAPE = 1;
const CSI_ENTRY = 2;
const CSI_PARAMETERS = 3;
const CSI_INTERMEDIATES = 4;
const CSI_IGNORED = 5;
const OSC = 6;
/** DCS, SOS, PM and APC, which all end alike. */
const STRING = 7;

const BEL = 0x07;
const BS = 0x08;
const FF = 0x0c;
const LAST_CONTROL = 0x0f;
const CAN = 0x18;
const SUB = 0x1a;
const ESC = 0x1b;
const MAX_PARAMETERS = 24;
const MAX_VALUE = 0xffff;
const PROMPT_PREFIX = Buffer.from("133;");

/** The state that `ESC` and this byte open. Its C1 form, 0x40 higher, opens the same. */
function opened(final: number): number {
  if (final === 0x5b) return CSI_ENTRY;
  if (final === 0x5d) return OSC;
  return final === 0x50 || final === 0x58 || final === 0x5e || final === 0x5f ? STRING : GROUND;
}

/**
 * Finds the bytes that complete a command, dividing the stream exactly as Ghostty's parser does.
 * That is why it is no parser library: they differ over C1 bytes, and work on decoded text.
 */
export class Scanner {
  /** Why the last scan stopped, or `null` if it ran out of bytes or budget. */
  command: Command | null = null;
  /** How much of its budget the last scan used. */
  spent = 0;
  /** Just past the last byte of text that it passed, or -1. */
  textEnd = -1;
  /** The last scan passed an edit of the cursor's row. */
  edited = false;
  /** Stays set from the first command that repaints. */
  repainted = false;
  #state = GROUND;
  #prefix = 0;
  readonly #parameters = new Uint16Array(MAX_PARAMETERS);
  #count = 0;
  /** The parameter being read, or -1 before its first digit. */
  #value = -1;
  /** How much of an OSC matches `133;`, or -1 once it cannot. */
  #matched = 0;

  get inSequence(): boolean {
    return this.#state !== GROUND;
  }

  /** Those of the command that the scan stopped at. */
  get parameters(): number[] {
    return Array.from(this.#parameters.subarray(0, this.#count));
  }

  firstParameter(fallback: number): number {
    return this.#count === 0 ? fallback : (this.#parameters[0] as number);
  }

  /** Whether this would be text if it came next. Ghostty prints the controls above 0x0f. */
  isText(byte: number): boolean {
    return this.#state === GROUND && byte > LAST_CONTROL && byte !== ESC;
  }

  /**
   * Returns the index of the next command's last byte, which counts as scanned. With no command,
   * returns where to go on: `end`, or the first byte of text beyond `budget`. A byte of text costs
   * 1. A line feed or tab between sequences costs `lineCost`, and is a command if that is too much.
   */
  scan(data: DataView, start: number, end: number, budget: number, lineCost: number): number {
    this.command = null;
    this.edited = false;
    this.textEnd = -1;
    let spent = 0;
    let at = start;
    for (; at < end; at++) {
      const byte = data.getUint8(at);
      let meaning: Meaning | undefined;
      if (this.#state !== GROUND) {
        meaning = this.#advance(byte);
      } else if (byte === ESC) {
        const last = endOfPlainCsi(data, at, end);
        if (last === at) this.#open(ESCAPE);
        else meaning = csiMeaning(0, data.getUint8(last));
        at = last;
      } else if (byte <= LAST_CONTROL) {
        if (byte <= BS || byte > FF || spent + lineCost > budget) meaning = controlMeaning(byte);
        else spent += lineCost;
      } else {
        if (spent === budget) break;
        this.textEnd = endOfText(data, at + 1, Math.min(end, at + budget - spent));
        spent += this.textEnd - at;
        at = this.textEnd - 1;
      }
      if (meaning === undefined) continue;
      if (meaning.repaints) this.repainted = true;
      if (meaning.command === "edit") {
        this.edited = true;
        continue;
      }
      this.command = meaning.command;
      break;
    }
    this.spent = spent;
    return at;
  }

  #advance(byte: number): Meaning | undefined {
    const state = this.#state;
    if (state === OSC) return this.#osc(byte);
    if (byte < 0x20) {
      if (byte === ESC) this.#open(ESCAPE);
      else if (byte === CAN || byte === SUB) this.#state = GROUND;
      else if (state !== STRING) return controlMeaning(byte);
      return undefined;
    }
    if (byte >= 0x7f) {
      if (byte === 0x7f || byte > 0x9f) return undefined;
      this.#open(opened(byte - 0x40));
      return escapeMeaning(0, byte - 0x40);
    }
    if (state === STRING) return undefined;
    if (state !== ESCAPE) return this.#csi(byte);
    if (byte < 0x30) return this.#collect(byte);
    const prefix = this.#prefix;
    this.#open(prefix === 0 ? opened(byte) : GROUND);
    return escapeMeaning(prefix, byte);
  }

  #csi(byte: number): Meaning | undefined {
    const state = this.#state;
    if (byte >= 0x40) {
      this.#state = GROUND;
      if (state === CSI_IGNORED || this.#count === MAX_PARAMETERS) return undefined;
      if (this.#value >= 0) this.#parameters[this.#count++] = this.#value;
      const meaning = csiMeaning(this.#prefix, byte);
      return meaning && this.#count <= meaning.maxParameters ? meaning : undefined;
    }
    if (state === CSI_IGNORED) return undefined;
    if (byte < 0x30) {
      this.#state = CSI_INTERMEDIATES;
      return this.#collect(byte);
    }
    // Only SGR may have a colon, and it means nothing here.
    if (state === CSI_INTERMEDIATES || byte === 0x3a || (byte > 0x3b && state !== CSI_ENTRY)) {
      this.#state = CSI_IGNORED;
      return undefined;
    }
    this.#state = CSI_PARAMETERS;
    if (byte > 0x3b) return this.#collect(byte);
    const value = Math.max(0, this.#value);
    if (byte < 0x3a) {
      this.#value = Math.min(MAX_VALUE, value * 10 + byte - 0x30);
    } else if (this.#count < MAX_PARAMETERS) {
      this.#parameters[this.#count++] = value;
      this.#value = -1;
    }
    return undefined;
  }

  #osc(byte: number): Meaning | undefined {
    const matched = this.#matched;
    const marks = matched === PROMPT_PREFIX.length;
    if (byte === ESC || byte === BEL || byte === CAN || byte === SUB) {
      this.#open(byte === ESC ? ESCAPE : GROUND);
      return marks ? PROMPT_MARK : undefined;
    }
    if (byte >= 0x20 && matched >= 0 && !marks) {
      this.#matched = byte === PROMPT_PREFIX[matched] ? matched + 1 : -1;
    }
    return undefined;
  }

  #collect(byte: number): undefined {
    this.#prefix = this.#prefix === 0 ? byte : -1;
  }

  #open(state: number): void {
    this.#state = state;
    this.#prefix = this.#count = this.#matched = 0;
    this.#value = -1;
  }
}
