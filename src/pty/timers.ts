import type { LineMode } from "./line-mode.js";
import { hasSignal, openFilesOf, type ProcessStat, read, readInto, threadsOf } from "./procfs.js";

/** Stands for a timer that may be running, and whose length cannot be read. */
const UNKNOWN_LENGTH = 0;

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

/** The calls that can time out, with their numbers on each processor. */
const CALLS: Record<string, { x64: number; arm64?: number; timeout: Timeout | "read" }> = {
  read: { x64: 0, arm64: 63, timeout: "read" },
  readv: { x64: 19, arm64: 65, timeout: "read" },
  poll: { x64: 7, timeout: milliseconds(2) },
  ppoll: { x64: 271, arm64: 73, timeout: pointer(2) },
  select: { x64: 23, timeout: pointer(4, 1e3) },
  pselect6: { x64: 270, arm64: 72, timeout: pointer(4) },
  epoll_wait: { x64: 232, timeout: milliseconds(3) },
  epoll_pwait: { x64: 281, arm64: 22, timeout: milliseconds(3) },
  epoll_pwait2: { x64: 441, arm64: 441, timeout: pointer(3) },
  nanosleep: { x64: 35, arm64: 101, timeout: pointer(0) },
  clock_nanosleep: { x64: 230, arm64: 115, timeout: clockNanosleep },
  futex: { x64: 202, arm64: 98, timeout: futex },
  rt_sigtimedwait: { x64: 128, arm64: 137, timeout: pointer(2) },
  restart_syscall: { x64: 219, arm64: 128, timeout: unknown },
  io_uring_enter: { x64: 426, arm64: 426, timeout: unknown },
};

/** A thread that naps for no longer than this is looking for work, perhaps for a key. */
const LONGEST_POLL = 50;

type Call = (typeof CALLS)[string];

/** The call that a thread sleeps in, if it is one of `CALLS`; null if that cannot be seen. */
function sleepOf(thread: string): { call: Call | undefined; args: bigint[] } | null {
  const { arch } = process;
  const [number = "", ...args] = read(`${thread}/syscall`).trim().split(" ");
  if (args.length === 0 || (arch !== "x64" && arch !== "arm64")) return null;
  const call = Object.values(CALLS).find((known) => known[arch] === Number(number));
  return { call, args: args.map(BigInt) };
}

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
      const timeout = sleep.call?.timeout;
      if (!timeout) continue;
      const length =
        timeout === "read" ? readTimeout(stat, lineMode()) : timeout(sleep.args, thread);
      if (hasRun(thread) || isPoll(length)) timers.push(length);
    }
  }
  return timers.filter(Number.isFinite);
}

/** The longest of the short naps that no input can end, or 0 if no thread takes one. */
export function pollIntervalOf(threads: string[]): number {
  const naps = threads.map((thread) => {
    const { call, args = [] } = sleepOf(thread) ?? {};
    const napping = call === CALLS.nanosleep || call === CALLS.clock_nanosleep;
    return napping && typeof call?.timeout === "function" ? call.timeout(args, thread) : 0;
  });
  return Math.max(0, ...naps.filter(isPoll));
}

function isPoll(length: number): boolean {
  return length >= 1 && length <= LONGEST_POLL;
}

/** A read takes no timeout, but the terminal's settings or an alarm can cut it short. */
function readTimeout({ caughtSignals }: ProcessStat, mode: LineMode | null): number {
  if (mode?.canonical) return Infinity;
  if (!mode || hasSignal(caughtSignals, "SIGALRM")) return UNKNOWN_LENGTH;
  return mode.readTimeout || Infinity;
}
