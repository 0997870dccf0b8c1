const [ESC, BRACKET, QUESTION, SEMICOLON, ZERO, NINE, SET, RESTORE] = Buffer.from(
  "\x1b[?;09hr",
) as unknown as [number, number, number, number, number, number, number, number];

type State = "text" | "escape" | "bracket" | "parameters";

/**
 * Finds the sequences that set or restore one private mode, for which libghostty-vt has no callback.
 * A write is already cut before the `?` of each, so only the two ends of a piece are looked at.
 */
export class ModeWatcher {
  readonly #mode: number;
  #state: State = "text";
  #value = 0;
  #named = false;

  constructor(mode: number) {
    this.#mode = mode;
  }

  /** Just past such a sequence if one ends in the piece, where the next piece must start, or -1. */
  find(data: Buffer, start: number, end: number): number {
    let at = start;
    while (this.#state !== "text" && at < end) {
      if (this.#advance(data[at++] as number)) return at;
    }
    for (at = Math.max(at, end - 2); at < end; at++) this.#advance(data[at] as number);
    return -1;
  }

  #advance(byte: number): boolean {
    const state = this.#state;
    this.#state = byte === ESC ? "escape" : "text";
    if (state === "escape" && byte === BRACKET) this.#state = "bracket";
    if (state === "bracket" && byte === QUESTION) {
      this.#state = "parameters";
      this.#value = 0;
      this.#named = false;
    }
    if (state !== "parameters") return false;
    if (byte >= ZERO && byte <= NINE) {
      this.#state = state;
      this.#value = this.#value * 10 + byte - ZERO;
      return false;
    }
    this.#named ||= this.#value === this.#mode;
    this.#value = 0;
    if (byte === SEMICOLON) this.#state = state;
    return this.#named && (byte === SET || byte === RESTORE);
  }
}
