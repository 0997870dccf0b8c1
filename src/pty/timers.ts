import { readlinkSync } from "node:fs";
import { basename } from "node:path";
import { unlessThrown } from "../files/unless.js";
import { DURATIONS, UNKNOWN_LENGTH } from "../pacing/index.js";
import type { LineMode } from "./line-mode.js";
import { hasSignal, openFilesOf, type ProcessStat, readInto, threadsOf } from "./procfs.js";
import { type SystemCall, sleepOf } from "./system-calls.js";

/** Gives a call's timeout in milliseconds, or Infinity if it has none. */
type Timeout = (args: bigint[], thread: string) => number;

const milliseconds =
  (index: number): Timeout =>
  (args) => {
    const value = Number(BigInt.asIntN(32, args[index] ?? 0n));
    return value < 0 ? Infinity : value;
  };

/** The argument points to seconds and a fraction, of which `perMillisecond` make a millisecond. */
const pointer =
  (index: number, perMillisecond = 1e6): Timeout =>
  (args, thread) => {
    const address = args[index];
    if (!address) return Infinity;
    const time = Buffer.alloc(16);
    if (readInto(time, `${thread}/mem`, address) === undefined) return UNKNOWN_LENGTH;
    return Number(time.readBigInt64LE(0)) * 1000 + Number(time.readBigInt64LE(8)) / perMillisecond;
  };

const FUTEX_COMMAND_BITS = 0x7fn;
const TIMER_ABSTIME = 1n;

/** Only FUTEX_WAIT, command 0, takes a length. The others take a time on some clock. */
const futex: Timeout = (args, thread) =>
  args[3] && (args[1] ?? 0n) & FUTEX_COMMAND_BITS ? UNKNOWN_LENGTH : pointer(3)(args, thread);
const clockNanosleep: Timeout = (args, thread) =>
  (args[1] ?? 0n) & TIMER_ABSTIME ? UNKNOWN_LENGTH : pointer(2)(args, thread);
const unknown: Timeout = () => UNKNOWN_LENGTH;

const TIMEOUTS: Record<SystemCall, Timeout | "read"> = {
  read: "read",
  readv: "read",
  splice: "read",
  poll: milliseconds(2),
  ppoll: pointer(2),
  select: pointer(4, 1e3),
  pselect6: pointer(4),
  epoll_wait: milliseconds(3),
  epoll_pwait: milliseconds(3),
  epoll_pwait2: pointer(3),
  nanosleep: pointer(0),
  clock_nanosleep: clockNanosleep,
  futex,
  rt_sigtimedwait: pointer(2),
  restart_syscall: unknown,
  io_uring_enter: unknown,
};

/**
 * The length of each timer in milliseconds; null if a thread runs, or may not be looked at. Of a
 * thread that has not run lately only a short timer counts, since it may be about to find the key.
 */
export function timersOf(
  processes: ProcessStat[],
  hasRun: (thread: string) => boolean,
  lineMode: () => LineMode | null,
): number[] | null {
  const timers: number[] = [];
  for (const stat of processes) {
    if (openFilesOf(stat.pid).includes("anon_inode:[timerfd]")) timers.push(UNKNOWN_LENGTH);
    for (const thread of threadsOf(stat)) {
      const sleep = sleepOf(thread);
      if (!sleep) return null;
      const timeout = sleep.call && TIMEOUTS[sleep.call];
      if (!timeout) continue;
      const length =
        timeout === "read" ? readTimeout(stat, lineMode()) : timeout(sleep.args, thread);
      if (!Number.isFinite(length) || isV8Scheduler(stat, thread)) continue;
      if (hasRun(thread) || isPoll(length)) timers.push(length);
    }
  }
  return timers;
}

/**
 * The first thread that Node starts times V8's own tasks, such as collecting garbage and the limit
 * on each preview in the REPL. None of them is the program's.
 */
function isV8Scheduler(stat: ProcessStat, thread: string): boolean {
  const later = threadsOf(stat)
    .map((folder) => Number(basename(folder)))
    .filter((id) => id > stat.pid);
  if (Number(basename(thread)) !== Math.min(...later)) return false;
  return basename(unlessThrown(() => readlinkSync(`/proc/${stat.pid}/exe`)) ?? "") === "node";
}

/** The longest of the short naps that no input can end, or 0 if no thread takes one. */
export function pollIntervalOf(threads: string[]): number {
  const naps = threads.map((thread) => {
    const { call, args = [] } = sleepOf(thread) ?? {};
    if (call === "nanosleep") return pointer(0)(args, thread);
    return call === "clock_nanosleep" ? clockNanosleep(args, thread) : 0;
  });
  return Math.max(0, ...naps.filter(isPoll));
}

/** A thread that naps for no longer than this is looking for work, perhaps for a key. */
function isPoll(length: number): boolean {
  return length >= 1 && length <= DURATIONS.throttle;
}

/** A read takes no timeout, but the terminal's settings or an alarm can cut it short. */
function readTimeout({ name, caughtSignals }: ProcessStat, mode: LineMode | null): number {
  if (mode?.canonical) return Infinity;
  // zsh always catches the signal, but only for TMOUT, which is in whole seconds.
  if (!mode || (name !== "zsh" && hasSignal(caughtSignals, "SIGALRM"))) return UNKNOWN_LENGTH;
  return mode.readTimeout || Infinity;
}
