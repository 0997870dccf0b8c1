import { StringDecoder } from "node:string_decoder";

/** An escape sequence, without its ESC and a string's terminator. */
export interface Sequence {
  kind: "csi" | "escape" | "osc" | "string";
  /** As in `?25h` for a CSI, `(B` for an escape, `2;title` for an OSC and `P+q544e` for the rest. */
  body: string;
}

export interface SplitListener {
  /** A piece of text of any size, or one control character. `start` is its index in the chunk. */
  text(text: string, start: number): void;
  /** `last` is the index of the byte that completes it. */
  sequence(sequence: Sequence, last: number): void;
}

/** More of a sequence than this is a payload, such as an image. */
export const MAX_BODY = 256;

const BEL = 0x07;
const CAN = 0x18;
const SUB = 0x1a;
const ESC = 0x1b;

/** Divides output into text and escape sequences, in the same way however it is cut into chunks. */
export class Splitter {
  readonly #listener: SplitListener;
  readonly #decoder = new StringDecoder();
  #kind: Sequence["kind"] | null = null;
  #body = "";

  constructor(listener: SplitListener) {
    this.#listener = listener;
  }

  write(data: Buffer): void {
    for (let at = 0; at < data.length; at++) {
      if (this.#kind) {
        this.#advance(data[at] as number, at);
        continue;
      }
      let end = at;
      while (end < data.length && (data[end] as number) >= 0x20) end++;
      const bytes = data.subarray(at, end);
      const control = data[end];
      // A character that a control cuts short is U+FFFD, here as on the screen.
      const text = control === undefined ? this.#decoder.write(bytes) : this.#decoder.end(bytes);
      if (text) this.#listener.text(text, at);
      if (control === ESC) this.#open("escape");
      else if (control !== undefined) this.#listener.text(String.fromCharCode(control), end);
      at = end;
    }
  }

  #advance(byte: number, at: number): void {
    const kind = this.#kind as Sequence["kind"];
    const isString = kind === "osc" || kind === "string";
    if (byte === ESC || byte === CAN || byte === SUB || (byte === BEL && kind === "osc")) {
      if (isString) this.#listener.sequence({ kind, body: this.#body }, at);
      this.#open(byte === ESC ? "escape" : null);
      return;
    }
    if (byte < 0x20 || byte === 0x7f) return;
    const character = String.fromCharCode(byte);
    if (kind === "escape" && this.#body === "" && "[]PX^_".includes(character)) {
      if (character === "[" || character === "]") this.#open(character === "[" ? "csi" : "osc");
      else this.#open("string", character);
      return;
    }
    if (this.#body.length < MAX_BODY) this.#body += character;
    if (isString || byte < (kind === "csi" ? 0x40 : 0x30)) return;
    this.#listener.sequence({ kind, body: this.#body }, at);
    this.#open(null);
  }

  #open(kind: Sequence["kind"] | null, body = ""): void {
    this.#kind = kind;
    this.#body = body;
  }
}

/** The last letter of a CSI that has only numbers before it, such as `J` for `2J`. */
export const plainCommand = ({ kind, body }: Sequence): string | undefined =>
  kind === "csi" ? /^[\d;:]*([@-~])$/.exec(body)?.[1] : undefined;

const CSI_QUERY = /^(?:[>=]?\d*c|\??\d+n|\??\d+\$p|\?u|>\d*q|\?\d+m|\?[\d;]+S|(?:1[13-9]|2[01])t)$/;

/** Whether it asks the terminal something, which is how a program finds out what that has. */
export const isQuery = ({ kind, body }: Sequence): boolean =>
  kind === "csi" ? CSI_QUERY.test(body) : kind === "osc" && body.endsWith(";?");
