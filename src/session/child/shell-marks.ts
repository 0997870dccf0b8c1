/** Longer than any mark, so that one which is cut between two chunks is found. */
const MAX_MARK_BYTES = 64;

export type ShellMark =
  { type: "prompt" | "ready" | "start" | "incomplete" } | { type: "end"; code: number };

const TYPES = { A: "prompt", B: "ready", C: "start", "P;k=s": "incomplete" } as const;

/** Finds the marks of one shell in its output. shell-setup.ts says what they are. */
export class ShellMarks {
  readonly #pattern: RegExp;
  #tail = "";

  /** `id` is made of letters and digits. */
  constructor(id: string) {
    this.#pattern = new RegExp(
      `\\x1b\\]133;(?:(A|B|C|P;k=s)|D;(\\d+))(?:;redraw=0)?;aid=${id}\\x07`,
      "g",
    );
  }

  /** Each mark that ends in this chunk, with the index just past it. */
  find(chunk: Uint8Array): { mark: ShellMark; end: number }[] {
    const before = this.#tail.length;
    const text =
      this.#tail + Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length).toString("latin1");
    this.#tail = text.slice(-MAX_MARK_BYTES);
    return Array.from(text.matchAll(this.#pattern), (match) => {
      const type = TYPES[match[1] as keyof typeof TYPES];
      const mark: ShellMark = match[1] ? { type } : { type: "end", code: Number(match[2]) };
      return { mark, end: match.index + match[0].length - before };
    }).filter(({ end }) => end > 0);
  }
}
