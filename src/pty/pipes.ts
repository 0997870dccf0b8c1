import { execFileSync } from "node:child_process";
import { constants, openSync, writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { join } from "node:path";
import { makeScratchFolder } from "../files/scratch-folder.js";
import { findProgram, SYSTEM_PATH } from "./command.js";
import { OutputReader } from "./output-reader.js";
import { type Launch, withPrelude } from "./prelude.js";

export interface PipeOptions {
  /** The child reads this from a pipe. Keys still reach it through `/dev/tty`. */
  stdin?: string | Uint8Array;
  /** Keeps the child's standard error off the terminal, in `stderr`. */
  stderr?: "pipe";
  /** Likewise its standard output, in `stdout`. A picker then draws on `/dev/tty` or on stderr. */
  stdout?: "pipe";
}

export const PIPED_OUTPUTS = ["stdout", "stderr"] as const;
export type PipedOutput = (typeof PIPED_OUTPUTS)[number];

const MAX_BYTES = 64 * 1024 * 1024;

/**
 * node-pty gives a child the terminal and no other descriptor, so a prelude in bash opens the
 * pipes. The input is a pipe without a name, since on Linux opening `/dev/stdin`
 * blocks on a named one whose writer has finished. Its writer is no child of the program.
 */
const SCRIPT = `
[ -e "$0/stdout" ] && exec >"$0/stdout"
[ -e "$0/stderr" ] && exec 2>"$0/stderr"
[ -e "$0/stdin" ] && exec 3<"$0/stdin" && exec < <(command -p cat <&3 2>&- &) 3<&- && wait
command -p rm -r "$0"`;

export function checkPipeOptions(options: PipeOptions): void {
  const { stdin } = options;
  if (stdin !== undefined && typeof stdin !== "string" && !ArrayBuffer.isView(stdin))
    throw new TypeError("stdin is the text or the bytes that the program reads from a pipe");
  for (const name of PIPED_OUTPUTS) {
    if (options[name] !== undefined && options[name] !== "pipe")
      throw new TypeError(`${name} is "pipe", or is left out to keep that stream on the screen`);
  }
}

export const needsPipes = ({ stdin, stdout, stderr }: PipeOptions): boolean =>
  stdin !== undefined || !!stdout || !!stderr;

/** A named pipe, and all that has come through it. */
class OutputPipe {
  readonly #name: PipedOutput;
  readonly #reader: OutputReader;
  #chunks: Uint8Array[] = [];
  #bytes = 0;

  constructor(folder: string, name: PipedOutput) {
    const path = join(folder, name);
    execFileSync("mkfifo", [path], { env: { PATH: SYSTEM_PATH }, stdio: "pipe" });
    // Open for writing too, it never reports an end, not even before the child has opened it.
    const fd = openSync(path, constants.O_RDWR | constants.O_NONBLOCK);
    this.#name = name;
    this.#reader = new OutputReader(
      fd,
      (options) => new Socket({ ...options, fd, writable: false }),
      (chunk) => {
        this.#bytes += chunk.length;
        if (this.#bytes <= MAX_BYTES) this.#chunks.push(chunk);
        else this.#chunks = [];
      },
    );
  }

  get text(): string {
    this.#reader.drain();
    if (this.#bytes <= MAX_BYTES) return Buffer.concat(this.#chunks).toString();
    throw new RangeError(
      `The program wrote over 64 MiB to ${this.#name}, which is more than is kept`,
    );
  }

  close(): void {
    this.#reader.drain();
    this.#reader.close();
  }
}

/** Pipes in place of any of a child's standard streams. */
export class Pipes {
  readonly #bash = findBash();
  readonly #folder = makeScratchFolder();
  readonly #outputs = new Map<PipedOutput, OutputPipe>();

  constructor(options: PipeOptions) {
    const { path } = this.#folder;
    try {
      if (options.stdin !== undefined) writeFileSync(join(path, "stdin"), options.stdin);
      for (const name of PIPED_OUTPUTS) {
        if (options[name]) this.#outputs.set(name, new OutputPipe(path, name));
      }
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** All that the child has written to a stream, or undefined if that is the terminal. */
  text(name: PipedOutput): string | undefined {
    return this.#outputs.get(name)?.text;
  }

  /** What to start in place of `launch`. */
  wrap(launch: Launch): Launch {
    return withPrelude([this.#bash, "--norc", "-p"], SCRIPT, this.#folder.path, launch);
  }

  close(): void {
    for (const output of this.#outputs.values()) output.close();
    this.#folder.remove();
  }
}

function findBash(): string {
  const bash = findProgram("bash", SYSTEM_PATH);
  if (bash) return bash;
  throw new Error("The options stdin, stdout and stderr need bash, which is not installed");
}
