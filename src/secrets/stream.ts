import type { SecretSearch } from "./search.js";

/** Enough to join a secret that two chunks split, even with a colour for each character. */
const OVERLAP = 512;
/** An OSC's own text stays, since a title, a link or the clipboard may hold a secret. */
const CONTROLS = /\x1b\[[0-?]*[ -/]*[@-~]|\x1b[ -/]+[0-~]|\x1b[78=>\\]|[\0-\x09\x0b-\x1f\x7f]/g;

/** Looks for secrets in a program's output, whether or not a screen ever showed them. */
export class OutputScan {
  readonly #decoder = new TextDecoder();
  #tail = "";

  /** Takes the next chunk. */
  finds(search: SecretSearch, chunk: Uint8Array): boolean {
    const text = this.#tail + this.#decoder.decode(chunk, { stream: true });
    this.#tail = text.slice(-OVERLAP);
    return !search.empty && search.find(text.replace(CONTROLS, "")).length > 0;
  }
}
