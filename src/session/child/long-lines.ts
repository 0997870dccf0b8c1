import type { PtyProcess } from "../../pty/index.js";

/** What the kernel keeps of a line, apart from its end: its buffer, less one byte. */
const longestLine = (): number => (process.platform === "darwin" ? 1024 : 4096) - 1;

/** Ctrl+C, Ctrl+D, LF, CR, Ctrl+U, Ctrl+Z and Ctrl+\ each leave the line empty. */
const LINE_ENDS = new Set([0x03, 0x04, 0x0a, 0x0d, 0x15, 0x1a, 0x1c]);
const ERASE = 0x7f;

/** Notices when the kernel is about to cut a line of input, which it does without a sign. */
export class LongLines {
  readonly #child: PtyProcess;
  #length = 0;

  constructor(child: PtyProcess) {
    this.#child = child;
  }

  /** Call it with each input before that is sent. Gives a warning if some of it will be lost. */
  warningFor(bytes: Uint8Array): string | null {
    const limit = longestLine();
    let overflows = false;
    for (const byte of bytes) {
      if (LINE_ENDS.has(byte)) this.#length = 0;
      else if (byte === ERASE) this.#length = Math.max(0, this.#length - 1);
      else overflows = ++this.#length > limit || overflows;
    }
    if (!overflows) return null;
    // Reading the mode is slow, so it is asked again only after as many bytes more.
    if (this.#length > limit) this.#length = 0;
    if (!this.#child.lineMode()?.canonical) return null;
    return (
      `A line of input was cut to ${limit + 1} bytes with its end, which is all that the system ` +
      "keeps in canonical mode. Send shorter lines, use the stdin option, or have the program use raw mode."
    );
  }
}
