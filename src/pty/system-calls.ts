// /proc shows the system call that each thread sleeps in, by the kernel's number for it.
import { isMainThread } from "node:worker_threads";
import { read } from "./procfs.js";

/** The calls that wait for input or for time, with their numbers on each processor. */
const NUMBERS = {
  read: { x64: 0, arm64: 63 },
  readv: { x64: 19, arm64: 65 },
  splice: { x64: 275, arm64: 76 },
  poll: { x64: 7, arm64: null },
  ppoll: { x64: 271, arm64: 73 },
  select: { x64: 23, arm64: null },
  pselect6: { x64: 270, arm64: 72 },
  epoll_wait: { x64: 232, arm64: null },
  epoll_pwait: { x64: 281, arm64: 22 },
  epoll_pwait2: { x64: 441, arm64: 441 },
  nanosleep: { x64: 35, arm64: 101 },
  clock_nanosleep: { x64: 230, arm64: 115 },
  futex: { x64: 202, arm64: 98 },
  rt_sigtimedwait: { x64: 128, arm64: 137 },
  restart_syscall: { x64: 219, arm64: 128 },
  io_uring_enter: { x64: 426, arm64: 426 },
} as const;

export type SystemCall = keyof typeof NUMBERS;

const THREAD_SELF = "/proc/thread-self/syscall";

let names: Map<number | null, SystemCall> | undefined;

/**
 * The kernel's processor is not `process.arch` in an amd64 container on Apple silicon. A thread
 * that reads its own entry is in `read`, and that call's number tells which it is.
 */
function namesByNumber(): Map<number | null, SystemCall> | undefined {
  if (names) return names;
  const own = Number.parseInt(read(isMainThread ? "/proc/self/syscall" : THREAD_SELF), 10);
  const kernel = (["x64", "arm64"] as const).find((processor) => NUMBERS.read[processor] === own);
  const calls = Object.keys(NUMBERS) as SystemCall[];
  if (kernel) names = new Map(calls.map((call) => [NUMBERS[call][kernel], call]));
  return names;
}

/** The call that a thread sleeps in, if it is one of ours; null if it runs or cannot be seen. */
export function sleepOf(thread: string): { call: SystemCall | undefined; args: bigint[] } | null {
  const known = namesByNumber();
  const [number = "", ...args] = read(`${thread}/syscall`).trim().split(" ");
  if (!known || args.length === 0) return null;
  return { call: known.get(Number(number)), args: args.map(BigInt) };
}
