import { type ReadStream, WriteStream } from "node:tty";
import { turn } from "../../live/clock.js";
import type { SessionState } from "../state.js";
import { LineDiscipline } from "./line-discipline.js";
import { type TtyDevice, TtyInput, TtyOutput } from "./tty-streams.js";

/** Stand-ins for the process's own streams and environment. */
export interface Terminal {
  stdin: ReadStream;
  stdout: WriteStream;
  stderr: WriteStream;
  env: Readonly<Record<string, string>>;
}

/** Signals the app, and says whether that had an effect. */
type Signal = (name: NodeJS.Signals) => boolean;

/** The most that one read of a Linux terminal gives. */
const INPUT_BUFFER = 4095;
const LF = 10;
const CR = 13;

/** A copy in which each LF is CRLF. Node leaves that on in raw mode too. */
function withCarriageReturns(bytes: Buffer): Buffer {
  let count = 0;
  for (let at = bytes.indexOf(LF); at >= 0; at = bytes.indexOf(LF, at + 1)) count++;
  if (count === 0) return Buffer.from(bytes);
  const output = Buffer.allocUnsafe(bytes.length + count);
  for (let from = 0, to = 0; from < bytes.length; from++) {
    const byte = bytes[from] as number;
    if (byte === LF) output[to++] = CR;
    output[to++] = byte;
  }
  return output;
}

/** TTY streams over an emulator, with no device behind them. */
export class MemoryTerminal {
  readonly streams: Terminal;
  readonly stdin: TtyInput;
  readonly #outputs: TtyOutput[];
  readonly #discipline: LineDiscipline;
  readonly #signal: Signal;
  #ended = false;
  /** How much of the input that follows the last key is the terminal's own replies. */
  #sinceKey = Infinity;

  constructor(state: SessionState, env: Terminal["env"], signal: Signal) {
    this.#signal = signal;
    const { emulator, live, failures } = state;
    const device: TtyDevice = {
      size: emulator,
      colorDepth: () => WriteStream.prototype.getColorDepth(env),
      // The code after an app's process.exit() would really never have run.
      write: (bytes) => live.exit || state.hungUp || live.output(withCarriageReturns(bytes)),
      listenerThrew: (error) => live.exit || failures.appThrew(error),
      rawModeEntered: () => void Promise.resolve().then(() => this.#discipline.flush()),
    };
    this.stdin = new TtyInput(device);
    this.#outputs = [new TtyOutput(device), new TtyOutput(device)];
    this.#discipline = new LineDiscipline({
      deliver: (bytes) => this.deliver(bytes),
      echo: (text) => device.write(Buffer.from(text)),
      signal(name) {
        state.ending.signalsSent.add(name);
        if (signal(name)) return;
        state.warn(
          `A key asked for ${name}, which this app in memory does not get. Use raw mode, or a command.`,
        );
      },
    });
    const [stdout, stderr] = this.#outputs;
    this.streams = { stdin: this.stdin, stdout, stderr, env } as unknown as Terminal;
  }

  /** Input from the keyboard. The app gets a turn to read each piece of a long one. */
  async receive(bytes: Uint8Array): Promise<void> {
    for (let start = 0; start < bytes.length && !this.#ended; start += INPUT_BUFFER) {
      if (start > 0) await turn();
      this.#take(bytes.subarray(start, start + INPUT_BUFFER));
    }
  }

  #take(bytes: Uint8Array): void {
    if (this.stdin.isRaw) this.deliver(bytes);
    else this.#discipline.receive(bytes);
    this.#sinceKey = 0;
  }

  get hasUnreadKeys(): boolean {
    return this.stdin.isRaw && this.stdin.readableLength > this.#sinceKey;
  }

  deliver(bytes: Uint8Array | null): void {
    if (this.#ended) return;
    this.#ended = bytes === null;
    this.#sinceKey += bytes?.length ?? 0;
    this.stdin.push(bytes && Buffer.from(bytes));
  }

  resized(): void {
    for (const output of this.#outputs) output.resized();
    this.#signal("SIGWINCH");
  }
}
