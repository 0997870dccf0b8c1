import { constants } from "node:os";
import type { ExitStatus } from "../pty/index.js";
import type { Check, CheckContext, Finding, Judge } from "./check.js";
import type { Job } from "./program.js";

/** A shell, and many a program, gives this and the signal's number as its exit code. */
const SIGNAL_BASE = 128;
const FAULTS = ["SIGSEGV", "SIGBUS", "SIGILL", "SIGFPE", "SIGABRT", "SIGTRAP", "SIGSYS"];
const SIGNAL_KEYS = [
  { key: "Ctrl+c", byte: 0x03, signal: "SIGINT" },
  { key: "Ctrl+\\", byte: 0x1c, signal: "SIGQUIT" },
];
const ESC = 0x1b;

/** By number, since a signal may have two names. */
const codeFor = (signal: string): number =>
  SIGNAL_BASE + constants.signals[signal as NodeJS.Signals];

function exitFinding({ code, signal }: ExitStatus): Finding {
  const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
  const matcher = `toExitWith(${signal ? JSON.stringify(signal) : code})`;
  return {
    message: `The program ${how}, which the spec did not expect`,
    advice: `If it is meant to, expect it: ${matcher}, or in YAML expect: { exit: ${signal ?? code} }`,
  };
}

/** A signal that ended a command in a shell. `job` is its line, once that has ended. */
interface Fault {
  signal: string;
  moment: ReturnType<CheckContext["moment"]>;
  job?: Job;
}

function faultFinding({ signal, moment, job }: Fault): Finding {
  const code = codeFor(signal);
  const hidden = job?.code === code ? "" : "The line's exit code does not show it. ";
  return {
    message: `A command in the shell was ended by ${signal}`,
    advice: `${hidden}If it is meant to be, enter it alone with run, and check that its code is ${code}`,
    ...moment,
  };
}

class CrashJudge implements Judge {
  readonly #context: CheckContext;
  readonly #signalsByKey = new Set<string>();
  readonly #faults: Fault[] = [];
  #lastJobCode: number | undefined;

  constructor(context: CheckContext) {
    this.#context = context;
  }

  /** A program in raw mode gets the key, in whatever form it asked for, and raises the signal itself. */
  input({ data }: { data: Uint8Array }): void {
    const { emulator } = this.#context.live;
    for (const { key, byte, signal } of SIGNAL_KEYS) {
      const encoded = data[0] === ESC && Buffer.compare(data, emulator.encodeKey(key)) === 0;
      if (encoded || data.includes(byte)) this.#signalsByKey.add(signal);
    }
  }

  commandsEnded(codes: readonly number[]): void {
    for (const signal of FAULTS.filter((name) => codes.includes(codeFor(name)))) {
      if (this.#faults.some((fault) => !fault.job && fault.signal === signal)) continue;
      this.#faults.push({ signal, moment: this.#context.moment() });
    }
  }

  jobEnded(job: Job): void {
    this.#lastJobCode = job.code;
    this.commandsEnded(job.codes);
    for (const fault of this.#faults) fault.job ??= job;
  }

  findings(): Finding[] {
    const { program } = this.#context;
    const faults = this.#faults.filter((fault) => !this.#wasRead(fault)).map(faultFinding);
    const failure = program.unseenFailure();
    if (failure) {
      const advice = "If it is meant to, wait for its end and check how that went";
      return [{ message: `The app ${failure}`, advice }];
    }
    const exit = program.exit();
    return exit && !this.#isExpected(exit) ? [...faults, exitFinding(exit)] : faults;
  }

  #wasRead({ signal, job }: Fault): boolean {
    if (job) return job.codeWasRead && job.code === codeFor(signal);
    // The line may have ended the shell.
    const { program } = this.#context;
    return program.exitWasRead() && program.exit()?.code === codeFor(signal);
  }

  #isExpected({ code, signal }: ExitStatus): boolean {
    const { program } = this.#context;
    // A shell that is told to exit repeats the code of its last job.
    if (code === 0 || code === this.#lastJobCode || program.exitWasRead()) return true;
    const caused = [...program.signalsSent(), ...this.#signalsByKey];
    return caused.some((name) => codeFor(name) === (signal ? codeFor(signal) : code));
  }
}

export const crash: Check = {
  failsWhen: "the program ends by a signal or with an exit code that the spec did not expect",
  onByDefault: true,
  start: (context) => new CrashJudge(context),
};
