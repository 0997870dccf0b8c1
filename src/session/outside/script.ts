// Shell lines that run beside the terminal. One bash runs them in turn and writes each line's output
// to a file, since a server that a line leaves running would keep a pipe open. Their progress is
// read from those files, so it can be followed with or without the event loop.
import { type ChildProcess, spawn } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import type { Socket } from "node:net";
import { join } from "node:path";
import { makeScratchFolder } from "../../files/scratch-folder.js";
import { uniqueName } from "../../files/temporary.js";
import { unlessThrown } from "../../files/unless.js";
import { checkCommand, findProgram, SYSTEM_PATH } from "../../pty/command.js";
import { forkCount } from "../../pty/procfs.js";
import { backOff, now } from "../../pty/real-time.js";
import { MARK, Offspring } from "./offspring.js";

const MAX_OUTPUT_BYTES = 64 * 1024 * 1024;
/** How long a wait without the event loop sleeps between looks. */
const NAP_MILLISECONDS = 2;

/**
 * The outer shell stays until it is killed, which keeps the group's id from a stranger. Its guard
 * waits for the end of its input, and so kills the group even if this process is killed.
 */
const SCRIPT = `
exec 3<&0 </dev/null
ghostspec_folder=$1
shift
{ read -r _ <&3; kill -KILL 0; } &
exec 3<&-
(
  ghostspec_lines=("$@")
  set -e -o pipefail --
  for ghostspec_at in "\${!ghostspec_lines[@]}"; do
    eval "\${ghostspec_lines[ghostspec_at]}" >>"$ghostspec_folder/$ghostspec_at" 2>&1
  done
)
echo $? >"$ghostspec_folder/code"
wait`;

export interface Place {
  cwd: string;
  env: Record<string, string>;
}

/** How a script stopped. */
export interface Outcome {
  /** The line that it stopped at. */
  index: number;
  /** Of that line: standard output and standard error, in the order that they were written. */
  output: string;
  /** `null` if it was stopped before it ended. */
  code: number | null;
  /** Why it was stopped. */
  stopped?: string;
}

export class Script {
  readonly #folder = makeScratchFolder();
  readonly #child: ChildProcess;
  readonly #offspring: Offspring;
  readonly #deadline: number;
  #index = 0;
  #began = now();
  #outcome: Outcome | undefined;

  /** Each line has the `deadline` to itself. */
  constructor(lines: readonly string[], { cwd, env }: Place, deadline: number) {
    this.#deadline = deadline;
    try {
      const bash = findProgram("bash", SYSTEM_PATH);
      if (!bash) throw new Error("setup and exec need bash, which is not installed");
      checkCommand([bash], cwd, env);
      const [mark, forks] = [uniqueName(), forkCount()];
      const args = ["--norc", "-c", SCRIPT, "bash", this.#folder.path, ...lines];
      this.#child = spawn(bash, args, {
        ...{ cwd, env: { ...env, PWD: cwd, [MARK]: mark } },
        // In a session of its own, a line that asks for a password cannot reach the user's terminal.
        ...{ detached: true, stdio: ["pipe", "ignore", "ignore"] },
      });
      this.#child.on("error", () => {}).unref();
      if (this.#child.pid === undefined) throw new Error("Cannot start bash for setup or exec");
      (this.#child.stdin as Socket).on("error", () => {}).unref();
      this.#offspring = new Offspring(this.#child.pid, mark, forks);
    } catch (error) {
      this.#folder.remove();
      throw error;
    }
  }

  /** Whether nothing of it is running any more. */
  get gone(): boolean {
    return this.#offspring.gone;
  }

  async finished(aborted: () => boolean): Promise<Outcome> {
    const began = now();
    for (;;) {
      const outcome = aborted() ? this.#stop("was aborted") : this.#look();
      if (outcome) return outcome;
      await backOff(began);
    }
  }

  finishedSync(): Outcome {
    const never = new Int32Array(new SharedArrayBuffer(4));
    for (;;) {
      const outcome = this.#look();
      if (outcome) return outcome;
      Atomics.wait(never, 0, 0, NAP_MILLISECONDS);
    }
  }

  /** Ends what the lines have left running, politely and then by force. */
  async end(): Promise<void> {
    this.#outcome ??= this.#outcomeWith(null, "was still running at the close");
    await this.#offspring.end();
    this.kill();
  }

  kill(): void {
    this.#offspring.kill();
    this.#child.stdin?.destroy();
    this.#folder.remove();
  }

  #path(name: string | number): string {
    return join(this.#folder.path, String(name));
  }

  #look(): Outcome | undefined {
    if (this.#outcome) return this.#outcome;
    const code = unlessThrown(() => readFileSync(this.#path("code"), "utf8"));
    for (; existsSync(this.#path(this.#index + 1)); this.#index++) this.#began = now();
    if (this.#size > MAX_OUTPUT_BYTES) return this.#stop("wrote over 64 MiB");
    if (code?.endsWith("\n")) {
      this.#outcome = this.#outcomeWith(Number(code));
      if (this.#offspring.idle) this.kill();
      return this.#outcome;
    }
    const { signalCode } = this.#child;
    if (signalCode) return this.#stop(`was ended by ${signalCode}`);
    if (now() - this.#began < this.#deadline) return undefined;
    return this.#stop(`did not end within ${this.#deadline} ms`);
  }

  #stop(reason: string): Outcome {
    this.#outcome ??= this.#outcomeWith(null, reason);
    this.kill();
    return this.#outcome;
  }

  get #size(): number {
    return statSync(this.#path(this.#index), { throwIfNoEntry: false })?.size ?? 0;
  }

  #outcomeWith(code: number | null, stopped?: string): Outcome {
    const fits = this.#size <= MAX_OUTPUT_BYTES;
    const output = fits && unlessThrown(() => readFileSync(this.#path(this.#index), "utf8"));
    return { index: this.#index, output: output || "", code, stopped };
  }
}
