import { constants } from "node:os";

/** Longer than any mark, so that one which is cut between two chunks is found. */
const MAX_MARK_BYTES = 256;
/** Only a code above this can stand for a signal. */
export const SIGNAL_BASE = 128;

export type ShellMark =
  | { type: "prompt" | "ready" | "incomplete" }
  | { type: "start"; trustsReports: boolean }
  | { type: "fault" | "report"; codes: number[] }
  | { type: "end"; code: number; codes: number[]; settingsOff: string[] };

const TYPES = { A: "prompt", B: "ready", "P;k=s": "incomplete" } as const;

/** zsh runs no trap between the two sides of a `||`, so there only its own words tell of a fault. */
const ZSH_REPORTS: Record<string, NodeJS.Signals> = {
  "segmentation fault": "SIGSEGV",
  "bus error": "SIGBUS",
  "illegal hardware instruction": "SIGILL",
  "floating point exception": "SIGFPE",
  "IOT instruction": "SIGABRT",
  abort: "SIGABRT",
  "trace trap": "SIGTRAP",
  "invalid system call": "SIGSYS",
};
const ZSH_REPORT = `zsh: (${Object.keys(ZSH_REPORTS).join("|")})(?: \\(core dumped\\))?  `;

/** Finds the marks of one shell in its output. shell-setup.ts says what they are. */
export class ShellMarks {
  readonly #pattern: RegExp;
  #tail = "";

  /** `id` is made of letters and digits. */
  constructor(id: string) {
    this.#pattern = new RegExp(
      `\\x1b\\]133;(?:(A|B|C|C;or|P;k=s)|C;fault=([\\d,]+)|D;(\\d+)(?:;job=([-\\w,]*))?)(?:;redraw=0)?;aid=${id}\\x07|${ZSH_REPORT}`,
      "g",
    );
  }

  /** Each mark that ends in this chunk, with the index just past it. */
  find(chunk: Uint8Array): { mark: ShellMark; end: number }[] {
    const found = this.peek(chunk);
    const last = Buffer.from(chunk.subarray(-MAX_MARK_BYTES)).toString("latin1");
    this.#tail = (this.#tail + last).slice(-MAX_MARK_BYTES);
    return found;
  }

  /** The same for the chunk that comes next, without moving past it. */
  peek(chunk: Uint8Array): { mark: ShellMark; end: number }[] {
    const before = this.#tail.length;
    const text =
      this.#tail + Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length).toString("latin1");
    return Array.from(text.matchAll(this.#pattern), (match) => ({
      mark: markOf(match),
      end: match.index + match[0].length - before,
    })).filter(({ end }) => end > 0);
  }
}

function markOf([, letters, fault, status, job = "", report = ""]: RegExpMatchArray): ShellMark {
  const signal = ZSH_REPORTS[report];
  if (signal) return { type: "report", codes: [SIGNAL_BASE + constants.signals[signal]] };
  if (fault) return { type: "fault", codes: fault.split(",").map(Number) };
  if (letters?.startsWith("C")) return { type: "start", trustsReports: letters === "C;or" };
  if (letters) return { type: TYPES[letters as keyof typeof TYPES] };
  const words = job.split(",");
  const code = Number(status);
  const pipeline = words.filter((word) => /^\d/.test(word)).map(Number);
  const settingsOff = words.filter((word) => word.startsWith("-"));
  return { type: "end", code, codes: pipeline.length > 1 ? pipeline : [code], settingsOff };
}
