import type { EventEmitter } from "node:events";
import {
  checkOptional,
  checkOptionNames,
  escapeControls,
  quote,
  wrongArgument,
} from "../model/index.js";
import { checkCommand } from "../pty/command.js";
import { type ExitStatus, type PtyProcess, spawnPty } from "../pty/index.js";
import { release } from "../pty/watchdog.js";
import { loadScenes, type Scene } from "../scene/index.js";
import type { Channel } from "./channel.js";
import { Gateway } from "./gateway.js";
import { completeSettings, type TerminalSettings } from "./settings.js";
import { UserTerminal } from "./user-terminal.js";

export interface ExecOptions {
  /** A program and its arguments. No shell reads them. */
  command: readonly string[];
  /** The default is the builtin scenes. */
  scenes?: readonly Scene[];
  channels?: readonly Channel[];
  terminal?: TerminalSettings;
  /** The default prints to stderr. While the program has the screen, warnings are held back. */
  onWarning?: (message: string) => void;
}

const FORWARDED = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2"] as const;
const MAX_HELD_WARNINGS = 100;
/** How long a key of an answer may lie unread before the next is sent anyway. */
const READ_PATIENCE = 500;
const END_OF_FILE = "\x04";

/** Runs a program in this process's terminal, and reports it to channels. */
export async function exec(options: ExecOptions): Promise<ExitStatus> {
  checkOptionNames("exec", options, ["command", "scenes", "channels", "terminal", "onWarning"]);
  const { command, channels = [], onWarning } = options;
  checkOptional("onWarning", onWarning, "function");
  if (
    !Array.isArray(channels) ||
    channels.some((channel) => typeof channel?.receive !== "function")
  )
    throw new TypeError("channels is an array of channels, such as [dumpChannel()]");
  const env = { ...process.env } as Record<string, string>;
  checkCommand(command, process.cwd(), env);
  const { scenes = await loadScenes(["builtin"], { mode: "exec", command }) } = options;
  if (!Array.isArray(scenes)) throw wrongArgument("scenes", "an array of scenes", scenes);
  return new Run({ ...options, scenes }).perform(env);
}

class Run {
  readonly #command: readonly string[];
  readonly #terminal = new UserTerminal();
  readonly #size: { columns: number; rows: number };
  readonly #gateway: Gateway;
  readonly #onWarning: (message: string) => void;
  readonly #undo: (() => void)[] = [];
  #held: string[] | null = null;
  #child: PtyProcess | undefined;
  #ending: Promise<void> | undefined;

  constructor(options: ExecOptions & { scenes: readonly Scene[] }) {
    const { command, scenes, channels = [], onWarning } = options;
    const { cols, rows, ...settings } = completeSettings(options.terminal ?? {});
    this.#command = command;
    this.#onWarning = onWarning ?? ((message) => console.error(escapeControls(message)));
    this.#size = this.#terminal.size ?? { columns: cols, rows };
    this.#gateway = new Gateway({
      ...this.#size,
      ...settings,
      command,
      scenes,
      channels,
      lineMode: () => this.#child?.lineMode() ?? null,
      reading: () => this.#child?.reading() ?? "unknown",
      flushAndSeeIfIdle: () => {
        const idle = this.#child?.idle() !== false;
        // Draining would defeat the pause that a slow reader of our output has asked for.
        if (!process.stdout.writableNeedDrain) this.#child?.flushOutput();
        return idle;
      },
      send: async (text) => {
        await this.#child?.write(Buffer.from(text));
        await this.#child?.inputConsumed(READ_PATIENCE);
      },
      warn: (message) => {
        if (!this.#held) this.#onWarning(message);
        else if (this.#held.length < MAX_HELD_WARNINGS) this.#held.push(message);
      },
    });
  }

  async perform(env: Record<string, string>): Promise<ExitStatus> {
    let status: ExitStatus | null = null;
    try {
      await this.#gateway.start();
      status = await new Promise<ExitStatus>((onExit) => this.#launch(env, onExit));
      // Jobs that the program left running, as under nohup, are the user's and not ours to end.
      if (this.#child) release(this.#child.pid);
    } finally {
      await this.#end(status);
    }
    const [lost] = this.#gateway.lost;
    // Any other status already tells of a failure, and is the program's to give.
    if (lost === undefined || status.code !== 0) return status;
    throw new Error(`The program succeeded, but the channel ${quote(lost)} missed part of the run`);
  }

  #launch(env: Record<string, string>, onExit: (status: ExitStatus) => void): void {
    const { stdin, stdout } = process;
    this.#listen(process, "exit", () => void this.#end(null));
    for (const signal of FORWARDED) this.#listen(process, signal, () => this.#child?.kill(signal));
    this.#listen(stdin, "error", () => {});
    if (process.stderr.isTTY) this.#held = [];
    this.#terminal.enterRawMode();

    const onData = (chunk: Uint8Array): void => {
      if (!stdout.write(chunk) && stdout.writableLength > 0) child.pause();
      this.#gateway.output(chunk);
    };
    const child = spawnPty({ ...this.#size, command: this.#command, env, onData, onExit });
    this.#child = child;
    this.#listen(stdout, "drain", () => child.resume());
    // With its reader or its window gone, the program is hung up on, and the channels still finish.
    this.#listen(stdout, "error", () => void child.close());
    this.#listen(process, "SIGWINCH", () => setImmediate(() => this.#followSize(child)));
    // The shell that stopped us has put the terminal back as it likes it.
    this.#listen(process, "SIGCONT", () => this.#terminal.enterRawMode());
    this.#followSize(child);
    this.#forwardInput(child);
  }

  #followSize(child: PtyProcess): void {
    const size = this.#terminal.size;
    if (!size || this.#ending) return;
    child.flushOutput();
    this.#gateway.resize(size.columns, size.rows);
    child.resize(size.columns, size.rows);
  }

  #forwardInput(child: PtyProcess): void {
    const { stdin } = process;
    let lineIsOpen = false;
    this.#listen(stdin, "data", (chunk: Buffer) => {
      lineIsOpen = chunk.at(-1) !== 0x0a;
      this.#gateway.beforeInput(chunk);
      const written = child.write(chunk);
      if (child.queuedBytes === 0) return;
      stdin.pause();
      void written.then(() => !this.#ending && stdin.resume());
    });
    // A pipe's end is Ctrl+D, and the first one after an unfinished line only sends that line.
    this.#listen(stdin, "end", () => {
      if (!stdin.isTTY) void child.write(Buffer.from(END_OF_FILE.repeat(lineIsOpen ? 2 : 1)));
    });
    stdin.resume();
  }

  /** All that matters to the terminal is synchronous, so that it also works as the process exits. */
  #end(status: ExitStatus | null): Promise<void> {
    if (this.#ending) return this.#ending;
    process.stdin.pause();
    const closed = this.#gateway.close(status, (leftovers) => {
      if (leftovers && process.stdout.isTTY) process.stdout.write(leftovers);
      this.#terminal.restore();
      for (const message of this.#held ?? []) this.#onWarning(message);
      this.#held = null;
    });
    this.#ending = closed.finally(() => {
      for (const undo of this.#undo) undo();
    });
    return this.#ending;
  }

  #listen(emitter: EventEmitter, event: string, listener: (chunk: Buffer) => void): void {
    emitter.on(event, listener);
    this.#undo.push(() => emitter.off(event, listener));
  }
}
