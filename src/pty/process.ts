import { constants } from "node:os";
import { resolve } from "node:path";
import { checkCommand } from "./command.js";
import { Device } from "./device.js";
import { type ExitStatus, type Forked, fork, type TerminalSize } from "./fork.js";
import { canGate, canHold, gated, isAtGate, OPEN_GATE } from "./gate.js";
import { InputQueue } from "./input-queue.js";
import { isRelayName } from "./job.js";
import { type JobSummary, JobWatcher, type SleepMark } from "./job-watcher.js";
import { type LineMode, readLineMode } from "./line-mode.js";
import { nativePty } from "./native.js";
import {
  checkPipeOptions,
  needsPipes,
  type PipedOutput,
  type PipeOptions,
  Pipes,
} from "./pipes.js";
import { type ProcessList, procfsList, psList } from "./process-list.js";
import { ProcessSession } from "./process-session.js";
import { canWatch, forkCount, hasProcfs, newestPid } from "./procfs.js";
import type { Reading } from "./readers.js";
import { backOff, now } from "./real-time.js";
import { readSettings } from "./settings.js";
import { findShortage } from "./shortage.js";
import { InputProbe } from "./unread-input.js";
import { dropTerminal, guarded } from "./watchdog.js";

export interface PtyOptions extends PipeOptions, TerminalSize {
  command: readonly string[];
  cwd?: string;
  /** The whole environment. Only `PWD` is added. */
  env: Record<string, string>;
  /** Reads the terminal's settings at the exit, for `settingsLeft`. That takes a few milliseconds. */
  keepSettings?: boolean;
  /** The chunk is the receiver's to keep. */
  onData(chunk: Uint8Array): void;
  /** Called once, after the last `onData`. */
  onExit(status: ExitStatus): void;
}

const LARGEST_SIZE = 0xffff;
/** How long a watchdog gets to let go of the terminal, even on a busy machine. */
const HANG_UP_TIMEOUT = 2000;

/** Starts a command on a new pseudo-terminal. Throws at once if it cannot be run. */
export function spawnPty(options: PtyOptions): PtyProcess {
  return new PtyProcess(options);
}

export class PtyProcess {
  readonly pid: number;
  /** With `keepSettings`, those that the child left when it exited by itself. Only Linux keeps them. */
  settingsLeft: string[] | null = null;
  /** How many bytes were written, and how many of them `inputConsumed` has seen the child read. */
  readonly inputCount = { written: 0, read: 0 };
  readonly #slavePath: string;
  readonly #device: Device;
  readonly #input: InputQueue;
  readonly #processes: ProcessList;
  readonly #session: ProcessSession;
  readonly #pipes: Pipes | undefined;
  readonly #watcher: JobWatcher | null;
  #probe: InputProbe | null = null;
  #atGate: boolean;
  #hungUp = false;
  #closing: Promise<void> | undefined;

  constructor(options: PtyOptions) {
    const { command, cwd = ".", env, columns, rows, onData, onExit } = options;
    const directory = resolve(cwd);
    checkCommand(command, directory, env);
    checkSize(columns, rows);
    checkPipeOptions(options);
    const finish = (status: ExitStatus) => {
      this.#session.leaderExited();
      try {
        this.#device.output.drain();
        if (options.keepSettings && !this.#closing && !this.#hungUp && process.platform === "linux")
          this.settingsLeft = readSettings(this.#slavePath);
      } finally {
        this.#release();
        onExit(status);
      }
    };
    const launch = { command, env: { PWD: directory, ...env } };
    const native = nativePty();
    this.#atGate = canGate();
    const held = this.#atGate && options.pixels !== undefined && canHold();
    let child: Forked;
    try {
      if (needsPipes(options)) this.#pipes = new Pipes(options);
      const wrapped = this.#pipes?.wrap(launch) ?? launch;
      child = guarded(() =>
        fork(native, this.#atGate ? gated(wrapped, held) : wrapped, directory, options, finish),
      );
    } catch (cause) {
      const shortage = findShortage();
      this.#pipes?.close();
      const reason = shortage ?? (cause as Error).message;
      throw new Error(`Cannot run ${JSON.stringify(command[0])}: ${reason}`, { cause });
    }

    this.pid = child.pid;
    this.#slavePath = child.pty;
    this.#device = new Device(child.fd, child.pty, onData);
    if (held) this.#device.write(OPEN_GATE);
    const forksAtStart = forkCount();
    this.#watcher = canWatch() ? new JobWatcher(child.pid, forksAtStart) : null;
    this.#processes = hasProcfs()
      ? procfsList(child.pid, forksAtStart)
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
    this.inputCount.written += bytes.length;
    return this.#input.write(bytes);
  }

  /**
   * Resolves to true as soon as the child has read all that was written (or is gone), to false if
   * it has not after `patience` milliseconds, and to null where that cannot be known (macOS).
   * Behind a relay that can be watched, it is the program at the far end that must have read it.
   * In canonical mode an unfinished line counts as read, since the child cannot have it yet.
   */
  async inputConsumed(patience = 0): Promise<boolean | null> {
    const began = now();
    for (;;) {
      if (this.#device.closed) return true;
      const { written } = this.inputCount;
      const unread = this.queuedBytes > 0 || (await this.#unread());
      if (unread === false) this.inputCount.read = written;
      if (this.#device.closed || unread === false) return true;
      if (unread === null) return null;
      if (now() - began >= patience) return false;
      await backOff(began);
    }
  }

  /**
   * Whether the foreground job is asleep (on input, a timer or anything else) or gone; null where
   * that cannot be known: on macOS, under gVisor, and for a process that /proc hides.
   */
  idle(): boolean | null {
    // With no terminal there is no foreground job.
    if (this.#hungUp) return null;
    if (this.#device.closed) return true;
    if (!this.#watcher) return null;
    // Until the fork has run the gate's shell, it has our own arguments, but then it is not asleep.
    const idle = this.#watcher.idle();
    if (!idle || !this.#atGate) return idle;
    this.#atGate = isAtGate(this.pid);
    return !this.#atGate && this.#watcher.idle();
  }

  /** The foreground job as `idle` last saw it; null where it cannot be watched. */
  get job(): JobSummary | null {
    return this.#watcher?.summary ?? null;
  }

  /**
   * The length in milliseconds of each timer that the sleeping foreground job waits on, with 0 for
   * one of unknown length. Null while it is busy, and where that cannot be known. Given an earlier
   * `mark`, it leaves out the threads that have not run since, whose timers are older.
   */
  timers(since?: SleepMark): number[] | null {
    return this.#device.closed ? [] : (this.#watcher?.timers(since, () => this.lineMode()) ?? null);
  }

  /** How often a thread of the idle job wakes to look for what another has read; 0 if none does. */
  pollInterval(): number {
    return this.#watcher?.pollInterval() ?? 0;
  }

  /** Stands for the last time that the job was seen idle. */
  get mark(): SleepMark | undefined {
    return this.#watcher?.mark;
  }

  /** Whether input goes on to another program. Where the job cannot be watched, by its name alone. */
  isRelayed(): boolean {
    return this.job ? !!this.job.relay : isRelayName(this.#device.foregroundName());
  }

  /** Whether the foreground job waits for its terminal. */
  reading(): Reading {
    return this.#watcher?.reading() ?? "unknown";
  }

  /** Whether the foreground job has a socket open, through which it could pass input on. */
  holdsSocket(): boolean {
    return this.#watcher?.holdsSocket() ?? false;
  }

  /**
   * All that the child has written to a piped stream, as UTF-8 text, and undefined if that
   * is not piped. It is whole once `onExit` is called, and throws past 64 MiB.
   */
  piped(name: PipedOutput): string | undefined {
    return this.#pipes?.text(name);
  }

  /**
   * How the terminal treats input now, or the one behind a relay such as `script`. Null once the
   * child is gone. It takes a millisecond or two.
   */
  lineMode(): LineMode | null {
    return this.#device.closed ? null : readLineMode(this.#watcher?.farTerminal ?? this.#slavePath);
  }

  /** Hands `onData`, before returning, all that the child has printed so far. */
  flushOutput(): void {
    this.#device.output.drain();
  }

  /** The kernel sends SIGWINCH if the size changed. `pixels` is the size of the whole grid. */
  resize(columns: number, rows: number, pixels = { width: 0, height: 0 }): void {
    checkSize(columns, rows);
    this.#device.resize(columns, rows, pixels.width, pixels.height);
  }

  /** Signals the child alone, and nobody once it has exited. */
  kill(signal: NodeJS.Signals = "SIGTERM"): void {
    checkSignal(signal);
    this.#session.signalLeader(signal);
  }

  /**
   * Closes our side of the terminal, so that the kernel sends SIGHUP and fails the child's reads and
   * writes. If a process that has inherited that side keeps it open, gives false and only signals.
   */
  async hangUp(): Promise<boolean> {
    if (this.#device.closed) return true;
    this.flushOutput();
    this.#hungUp = true;
    dropTerminal(this.pid);
    this.#probe?.stream.destroy();
    this.#device.output.close();
    this.#input.discard();
    for (const began = now(); this.#device.isHeldOpen; await backOff(began)) {
      if (now() - began < HANG_UP_TIMEOUT) continue;
      for (const signal of ["SIGHUP", "SIGCONT"] as const) this.kill(signal);
      return false;
    }
    return true;
  }

  /** Stops reading, so that the child blocks once the kernel is full. Its exit still delivers all. */
  pause(): void {
    if (!this.#closing) this.#device.output.pause();
  }

  resume(): void {
    this.#device.output.resume();
  }

  /** Ends the child and its background jobs, politely and then by force, and awaits them. */
  close(): Promise<void> {
    // A child blocked on its output could not clean up.
    this.#device.output.resume();
    // Finding the jobs takes a descriptor, so when none is left, one of ours makes way.
    if (Number.isNaN(newestPid())) this.#device.releaseSlave();
    this.#closing ??= this.#session.end().finally(() => this.#release());
    return this.#closing;
  }

  async #unread(): Promise<boolean | null> {
    if (!this.#watcher) return null;
    if (!this.#probe || this.#probe.stream.destroyed)
      this.#probe = InputProbe.open(this.#slavePath);
    const unread = (await this.#probe?.hasUnreadInput()) ?? null;
    return unread === false ? this.#watcher.relaysHoldInput() : unread;
  }

  #release(): void {
    this.#device.close();
    this.#probe?.stream.destroy();
    this.#input.discard();
    this.#pipes?.close();
  }
}

function checkSize(columns: number, rows: number): void {
  if ([columns, rows].every((n) => Number.isInteger(n) && n >= 1 && n <= LARGEST_SIZE)) return;
  throw new RangeError(`A terminal cannot have ${columns} columns and ${rows} rows`);
}

export function checkSignal(signal: NodeJS.Signals): void {
  if (!Object.hasOwn(constants.signals, signal)) {
    throw new TypeError(`Unknown signal ${JSON.stringify(signal)}; use a name such as "SIGINT"`);
  }
}
