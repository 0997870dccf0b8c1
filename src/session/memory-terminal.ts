import type { ReadStream, WriteStream } from "node:tty";
import { LineDiscipline } from "./line-discipline.js";
import type { SessionState } from "./state.js";
import { type TtyDevice, TtyInput, TtyOutput } from "./tty-streams.js";

/** Stand-ins for the process's own streams and environment. */
export interface Terminal {
  stdin: ReadStream;
  stdout: WriteStream;
  stderr: WriteStream;
  env: Readonly<Record<string, string>>;
}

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

function colorDepthOf(env: Terminal["env"]): number {
  const { WriteStream } = process.getBuiltinModule("node:tty");
  return WriteStream.prototype.getColorDepth(env);
}

/** TTY streams over an emulator, with no device behind them. */
export class MemoryTerminal {
  readonly streams: Terminal;
  readonly stdin: TtyInput;
  readonly #outputs: TtyOutput[];
  readonly #discipline: LineDiscipline;
  #ended = false;

  constructor(state: SessionState, env: Terminal["env"]) {
    const device: TtyDevice = {
      get columns() {
        return state.emulator.columns;
      },
      get rows() {
        return state.emulator.rows;
      },
      get colorDepth() {
        return colorDepthOf(env);
      },
      write: (bytes) => state.output(withCarriageReturns(bytes)),
      rawModeEntered: () => void Promise.resolve().then(() => this.#discipline.flush()),
      listenerThrew: (error) => state.failures.appThrew(error),
    };
    this.stdin = new TtyInput(device);
    this.#outputs = [new TtyOutput(device), new TtyOutput(device)];
    this.#discipline = new LineDiscipline({
      deliver: (bytes) => this.deliver(bytes),
      echo: (text) => device.write(Buffer.from(text)),
      signal: (name) =>
        state.warn(
          `A key asked for ${name}, but an app in memory gets no signals. Use raw mode, or a command.`,
        ),
    });
    const [stdout, stderr] = this.#outputs;
    this.streams = { stdin: this.stdin, stdout, stderr, env } as unknown as Terminal;
  }

  /** Input from the keyboard. */
  receive(bytes: Uint8Array): void {
    if (this.stdin.isRaw) this.deliver(bytes);
    else this.#discipline.receive(bytes);
  }

  deliver(bytes: Uint8Array | null): void {
    if (this.#ended) return;
    this.#ended = bytes === null;
    this.stdin.push(bytes && Buffer.from(bytes));
  }

  resized(): void {
    for (const output of this.#outputs) output.resized();
  }
}
