import { constants } from "node:os";
import { resolve } from "node:path";
import { checkCommand } from "./command.js";
import { Device } from "./device.js";
import { InputQueue } from "./input-queue.js";
import { nativePty } from "./native.js";
import { type ProcessList, procfsList, psList } from "./process-list.js";
import { ProcessSession } from "./process-session.js";
import { hasProcfs } from "./procfs.js";
import { backOff, now } from "./real-time.js";
import { hasUnreadInput } from "./unread-input.js";
import { guarded } from "./watchdog.js";

export interface ExitStatus {
  /** Null when a signal ended the child. */
  code: number | null;
  /** A name such as "SIGINT". */
  signal: string | null;
}

export interface PtyOptions {
  command: readonly string[];
  cwd?: string;
  /** The whole environment. Only `PWD` is added. */
  env: Record<string, string>;
  columns: number;
  rows: number;
  /** The chunk is the receiver's to keep. */
  onData(chunk: Uint8Array): void;
  /** Called once, after the last `onData`. */
  onExit(status: ExitStatus): void;
}

const OUR_OWN_ID = -1;
const LARGEST_SIZE = 0xffff;

/** Starts a command on a new pseudo-terminal. Throws at once if it cannot be run. */
export function spawnPty(options: PtyOptions): PtyProcess {
  return new PtyProcess(options);
}

export class PtyProcess {
  readonly pid: number;
  readonly #slavePath: string;
  readonly #device: Device;
  readonly #input: InputQueue;
  readonly #processes: ProcessList;
  readonly #session: ProcessSession;
  #closing: Promise<void> | undefined;

  constructor({ command, cwd = ".", env, columns, rows, onData, onExit }: PtyOptions) {
    const directory = resolve(cwd);
    checkCommand(command, directory, env);
    checkSize(columns, rows);
    const { addon, spawnHelper } = nativePty();
    const [program = "", ...args] = command;
    const variables = Object.entries({ PWD: directory, ...env }).map((pair) => pair.join("="));
    const child = guarded(() =>
      addon.fork(
        program,
        args,
        variables,
        directory,
        columns,
        rows,
        OUR_OWN_ID,
        OUR_OWN_ID,
        true,
        spawnHelper,
        // The addon would swallow an error thrown by a callback.
        (code, signal) => void Promise.resolve(statusOf(code, signal)).then(finish),
      ),
    );
    const finish = (status: ExitStatus) => {
      this.#session.leaderExited();
      try {
        this.#device.drain();
      } finally {
        this.#release();
        onExit(status);
      }
    };

    this.pid = child.pid;
    this.#slavePath = child.pty;
    this.#device = new Device(child.fd, child.pty, onData);
    this.#processes = hasProcfs()
      ? procfsList(child.pid)
      : psList(child.pid, () => (this.#device.closed ? null : child.pty));
    this.#session = new ProcessSession(child.pid, this.#processes);
    this.#input = new InputQueue((bytes) =>
      this.#device.closed || this.#processes.attached() ? this.#device.write(bytes) : 0,
    );
  }

  /** Input that the kernel has had no room for yet. */
  get queuedBytes(): number {
    return this.#input.bytes;
  }

  /** Resolves when the kernel has the bytes or the child is gone. Never rejects. */
  write(bytes: Uint8Array): Promise<void> {
    return this.#input.write(bytes);
  }

  /**
   * Resolves to true as soon as the child has read all that was written (or is gone), to false if
   * it has not after `patience` milliseconds, and to null where that cannot be known (macOS).
   * In canonical mode an unfinished line counts as read, since the child cannot have it yet.
   */
  async inputConsumed(patience = 0): Promise<boolean | null> {
    const began = now();
    for (;;) {
      if (this.#device.closed) return true;
      const unread = this.queuedBytes > 0 || (await hasUnreadInput(this.#slavePath));
      if (this.#device.closed || unread === false) return true;
      if (unread === null) return null;
      if (now() - began >= patience) return false;
      await backOff(began);
    }
  }

  /**
   * Whether the foreground job is asleep (on input, a timer or anything else) or gone; null where
   * that cannot be known (macOS).
   */
  idle(): boolean | null {
    return this.#device.closed || this.#processes.idle();
  }

  /** Hands `onData`, before returning, all that the child has printed so far. */
  flushOutput(): void {
    this.#device.drain();
  }

  /** The kernel sends SIGWINCH if the size changed. `pixels` is the size of the whole grid. */
  resize(columns: number, rows: number, pixels = { width: 0, height: 0 }): void {
    checkSize(columns, rows);
    this.#device.resize(columns, rows, pixels.width, pixels.height);
  }

  /** Signals the child alone, and nobody once it has exited. */
  kill(signal: NodeJS.Signals = "SIGTERM"): void {
    if (!Object.hasOwn(constants.signals, signal)) {
      throw new TypeError(`Unknown signal ${JSON.stringify(signal)}; use a name such as "SIGINT"`);
    }
    this.#session.signalLeader(signal);
  }

  /** Stops reading, so that the child blocks once the kernel is full. Its exit still delivers all. */
  pause(): void {
    if (!this.#closing) this.#device.pause();
  }

  resume(): void {
    this.#device.resume();
  }

  /** Ends the child and its background jobs, politely and then by force, and awaits them. */
  close(): Promise<void> {
    // A child blocked on its output could not clean up.
    this.#device.resume();
    this.#closing ??= this.#session.end().finally(() => this.#release());
    return this.#closing;
  }

  #release(): void {
    this.#device.close();
    this.#input.discard();
  }
}

function checkSize(columns: number, rows: number): void {
  if ([columns, rows].every((n) => Number.isInteger(n) && n >= 1 && n <= LARGEST_SIZE)) return;
  throw new RangeError(`A terminal cannot have ${columns} columns and ${rows} rows`);
}

function statusOf(code: number, signal: number): ExitStatus {
  if (signal === 0) return { code, signal: null };
  const name = Object.entries(constants.signals).find(([, number]) => number === signal)?.[0];
  return { code: null, signal: name ?? `SIG${signal}` };
}
