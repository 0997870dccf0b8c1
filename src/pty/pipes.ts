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
}

const MAX_STDERR_BYTES = 64 * 1024 * 1024;

/**
 * node-pty gives a child the terminal and no other descriptor, so a prelude in bash opens the
 * pipes. The input is a pipe without a name, since on Linux opening `/dev/stdin`
 * blocks on a named one whose writer has finished. Its writer is no child of the program.
 */
const SCRIPT = `
[ -e "$0/stderr" ] && exec 2>"$0/stderr"
[ -e "$0/stdin" ] && exec 3<"$0/stdin" && exec < <(command -p cat <&3 2>&- &) 3<&- && wait
command -p rm -r "$0"`;

export function checkPipeOptions({ stdin, stderr }: PipeOptions): void {
  if (stdin !== undefined && typeof stdin !== "string" && !ArrayBuffer.isView(stdin))
    throw new TypeError("stdin is the text or the bytes that the program reads from a pipe");
  if (stderr !== undefined && stderr !== "pipe")
    throw new TypeError('stderr is "pipe", or is left out to keep that stream on the screen');
}

/** Pipes in place of a child's standard input, its standard error, or both. */
export class Pipes {
  readonly #bash = findBash();
  readonly #folder = makeScratchFolder();
  readonly #reader: OutputReader | undefined;
  #chunks: Uint8Array[] = [];
  #bytes = 0;

  constructor({ stdin, stderr }: PipeOptions) {
    try {
      if (stdin !== undefined) writeFileSync(join(this.#folder.path, "stdin"), stdin);
      if (stderr) this.#reader = this.#openStderr();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** All that the child has written to its standard error, or undefined if that is the terminal. */
  get stderr(): string | undefined {
    if (!this.#reader) return undefined;
    this.#reader.drain();
    if (this.#bytes <= MAX_STDERR_BYTES) return Buffer.concat(this.#chunks).toString();
    throw new RangeError("The program wrote over 64 MiB to stderr, which is more than is kept");
  }

  /** What to start in place of `launch`. */
  wrap(launch: Launch): Launch {
    return withPrelude([this.#bash, "--norc", "-p"], SCRIPT, this.#folder.path, launch);
  }

  close(): void {
    this.#reader?.drain();
    this.#reader?.close();
    this.#folder.remove();
  }

  #openStderr(): OutputReader {
    const path = join(this.#folder.path, "stderr");
    execFileSync("mkfifo", [path], { env: { PATH: SYSTEM_PATH }, stdio: "pipe" });
    // Open for writing too, it never reports an end, not even before the child has opened it.
    const fd = openSync(path, constants.O_RDWR | constants.O_NONBLOCK);
    return new OutputReader(
      fd,
      (options) => new Socket({ ...options, fd, writable: false }),
      (chunk) => {
        this.#bytes += chunk.length;
        if (this.#bytes <= MAX_STDERR_BYTES) this.#chunks.push(chunk);
        else this.#chunks = [];
      },
    );
  }
}

function findBash(): string {
  const bash = findProgram("bash", SYSTEM_PATH);
  if (bash) return bash;
  throw new Error('The options stdin and stderr: "pipe" need bash, which is not installed');
}
