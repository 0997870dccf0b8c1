import type { Job } from "../../checks/index.js";
import { type Capabilities, Transcript } from "../../emulator/index.js";
import type { Sink } from "../../live/index.js";
import { abbreviate, quote, wrongArgument } from "../../model/index.js";
import type { ExitStatus } from "../../pty/index.js";
import { shellStatus } from "../../recording/exit-status.js";
import { noticingReads } from "../ending.js";
import type { Inputs } from "../input/inputs.js";
import { deadlineOf, type WaitOptions } from "../options.js";
import { sessionError } from "../report.js";
import type { SessionState } from "../state.js";
import { TRANSCRIPT_LIMIT_TEXT } from "../transcript.js";
import { waitUntil } from "../wait.js";
import { type ShellMark, ShellMarks, SIGNAL_BASE } from "./shell-marks.js";

export interface CommandResult {
  /** What it printed, as the terminal shows it, with its last newline. Concealed text is blanks. */
  output: string;
  /** As the shell's `$?`: 128 and the signal's number when one ended it. */
  code: number;
}

/** A line that was entered, until the next prompt. */
interface Run {
  output: Transcript;
  /** The shell began a command. It does not for a syntax error or a comment. */
  started: boolean;
  incomplete: boolean;
  code?: number;
  /** Called when the spec looks at the code. */
  onRead?(): void;
  /** The shell is at its next prompt, or gone. */
  over: boolean;
}

/** Ctrl+E and Ctrl+U, around a space so that an empty line rings no bell. */
const CLEAR_LINE = "\x05 \x15";
const [CR, LF] = [0x0d, 0x0a];

const cancelled = new WeakSet<object>();

/** Whether `run` failed because its line was unfinished, and so pressed Ctrl+C. */
export const wasCancelled = (error: Error): boolean => cancelled.has(error);

function checkLine(line: string): void {
  if (typeof line !== "string" || line.trim() === "") {
    throw wrongArgument("run's line", 'a command such as "ls -l"', line);
  }
  const control = /[\0-\x1f\x7f]/.exec(line)?.[0];
  if (control === undefined) return;
  throw new TypeError(
    `run takes one line, and the shell would read its ${quote(control)} as a key. ` +
      "Join commands with ; or &&, or put them in a script.",
  );
}

/** Follows a shell by its marks, and runs lines in it. */
export class Shell implements Sink {
  readonly #state: SessionState;
  readonly #marks: ShellMarks;
  readonly #capabilities: Capabilities | undefined;
  #phase: "busy" | "prompting" | "ready" = "busy";
  /** The spec has sent input of its own, which may still be in the shell's editor. */
  #touched = false;
  #run: Run | undefined;
  /** An empty line gets an end mark too, which repeats the last code. */
  #jobRuns = false;
  /** Any program could print what zsh does, so that counts only where no mark can come. */
  #trustsReports = false;

  constructor(state: SessionState, id: string, capabilities: Capabilities | undefined) {
    this.#state = state;
    this.#marks = new ShellMarks(id);
    this.#capabilities = capabilities;
    state.live.subscribe(this);
  }

  /** `release` is called once the command has started, and other input may follow. It is awaited. */
  async run(
    line: string,
    options: WaitOptions,
    inputs: Inputs,
    release: () => Promise<void> | undefined,
  ): Promise<CommandResult> {
    checkLine(line);
    const state = this.#state;
    const deadline = deadlineOf(options, state.deadline);
    const until = (expected: string, holds: () => boolean): Promise<void> =>
      waitUntil(state, { expected, holds }, deadline, options.signal);
    const isReady = (): boolean => this.#phase === "ready" && !state.live.exit;

    do {
      await until("the shell's prompt", isReady);
      // Keys that were typed ahead may start a command at this prompt.
      if (this.#touched) await inputs.transport.step();
    } while (!isReady());
    const run = await this.#enter(line, inputs);
    try {
      await until("the command to start", () => run.started || run.incomplete || run.over);
      if (run.incomplete && !run.started) {
        const error = sessionError(
          state,
          `The shell wants more after ${quote(abbreviate(line))}. Is a quote or a bracket open?`,
        );
        cancelled.add(error);
        await inputs.keys(["Ctrl+c"]);
        throw error;
      }
      await release();
      await until("the command to finish", () => run.over);
      return this.#result(run);
    } finally {
      // fish keeps a line that it would not run.
      this.#touched ||= !run.started;
      run.output.end();
      if (this.#run === run) this.#run = undefined;
    }
  }

  stopsIn(bytes: Buffer): number[] {
    const marks = this.#marks.peek(bytes);
    return marks.flatMap(({ mark, end }) =>
      mark.type === "start" || mark.type === "end" ? end : [],
    );
  }

  output({ data: bytes }: { data: Uint8Array }): void {
    let start = 0;
    for (const { mark, end } of this.#marks.find(bytes)) {
      this.#run?.output.write(bytes.subarray(start, end));
      this.#follow(mark);
      start = end;
    }
    this.#run?.output.write(bytes.subarray(start));
  }

  beforeInput(): void {
    this.#touched = true;
  }

  input({ data }: { data: Uint8Array }): void {
    // The shell is busy from now, though it may be a moment before it says so.
    if (this.#phase === "ready" && (data.includes(CR) || data.includes(LF))) this.#phase = "busy";
  }

  resize({ columns, rows }: { columns: number; rows: number }): void {
    this.#run?.output.resize(columns, rows);
  }

  exit({ code, signal }: ExitStatus): void {
    const run = this.#run;
    if (!run?.started) return;
    run.code ??= shellStatus(code, signal);
    run.onRead ??= () => {
      this.#state.ending.wasRead = true;
    };
    run.over = true;
  }

  async #enter(line: string, inputs: Inputs): Promise<Run> {
    const typed = (this.#touched ? CLEAR_LINE : "") + line;
    await inputs.send(() => Buffer.from(typed));
    const run: Run = { output: this.#transcript(), started: false, incomplete: false, over: false };
    await inputs.send(() => {
      if (this.#phase !== "ready") {
        throw sessionError(this.#state, "The shell began an earlier line while run typed this one");
      }
      this.#run = run;
      return Uint8Array.of(CR);
    });
    this.#touched = false;
    return run;
  }

  #follow(mark: ShellMark): void {
    const run = this.#run;
    switch (mark.type) {
      case "start":
        this.#phase = "busy";
        this.#trustsReports = mark.trustsReports;
        this.#startJob();
        if (!run || run.started) return;
        run.started = true;
        run.output = this.#transcript();
        return;
      case "report":
      case "fault":
        if (!this.#jobRuns || (mark.type === "report" && !this.#trustsReports)) return;
        for (const observer of this.#state.observers) observer.commandsEnded?.(mark.codes);
        return;
      case "incomplete":
        // fish goes on at the same prompt, once the line is cancelled.
        this.#phase = "prompting";
        if (run) run.incomplete = true;
        return;
      case "end":
        if (run) run.code ??= mark.code;
        run?.output.end();
        this.#endJob({ ...mark, codeWasRead: false });
        return;
      case "prompt":
        this.#phase = "prompting";
        return;
      case "ready":
        // A prompt that is only drawn again says nothing new.
        if (this.#phase !== "prompting") return;
        this.#phase = "ready";
        if (run) run.over = true;
        this.#run = undefined;
    }
  }

  #startJob(): void {
    if (this.#jobRuns) return;
    this.#jobRuns = true;
    for (const observer of this.#state.observers) observer.jobStarted?.();
  }

  #endJob(job: Job): void {
    if (!this.#jobRuns) return;
    this.#jobRuns = false;
    for (const observer of this.#state.observers) observer.jobEnded?.(job);
    if (!this.#run || job.code <= SIGNAL_BASE) return;
    this.#run.onRead = () => {
      job.codeWasRead = true;
    };
  }

  #result(run: Run): CommandResult {
    const { visible, complete } = run.output.read();
    if (!complete) throw new RangeError(`The command printed more than ${TRANSCRIPT_LIMIT_TEXT}`);
    if (run.code === undefined) {
      throw sessionError(this.#state, "The shell gave a new prompt and no exit code");
    }
    const text = visible.replaceAll("\0", " ");
    // With no mark for its start, the output follows the line that the Enter ended.
    const output = run.started ? text : text.replace(/^.*\n?/, "");
    const result = { output, code: run.code };
    return run.onRead ? noticingReads(result, "code", run.onRead) : result;
  }

  #transcript(): Transcript {
    const { columns, rows } = this.#state.emulator;
    return new Transcript({ columns, rows, capabilities: this.#capabilities, verbatim: true });
  }
}
