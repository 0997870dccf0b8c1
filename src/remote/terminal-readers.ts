// Tells a program that sleeps until a key comes from one that sleeps on anything else. /proc shows
// the system call that each thread is in, and its arguments say which descriptors it waits for.
import { readlinkSync, readSync } from "node:fs";
import { withDescriptor } from "../files/descriptor.js";
import { unlessThrown } from "../files/unless.js";
import { familyOf, jobOf } from "../pty/job.js";
import { canWatch, forkCount, processesSince, read, statOf, threadsOf } from "../pty/procfs.js";

const READABLE = 1;
const POLLFD_BYTES = 8;
/** A program opens its terminal early, so it is among the first descriptors. */
const MAX_DESCRIPTORS = 1024;

type Descriptors = (args: bigint[], thread: string) => number[];

function memory(thread: string, address: bigint | undefined, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  if (address) withDescriptor(`${thread}/mem`, (fd) => readSync(fd, bytes, 0, length, address));
  return bytes;
}

const upTo = (count: bigint | undefined): number[] => [
  ...Array(Math.min(Number(count), MAX_DESCRIPTORS)).keys(),
];

const reading: Descriptors = ([fd]) => [Number(fd)];

const polling: Descriptors = ([address, count], thread) => {
  const entries = upTo(count).map((index) => index * POLLFD_BYTES);
  const bytes = memory(thread, address, entries.length * POLLFD_BYTES);
  return entries
    .filter((at) => bytes.readInt16LE(at + 4) & READABLE)
    .map((at) => bytes.readInt32LE(at));
};

const selecting: Descriptors = ([count, address], thread) => {
  const all = upTo(count);
  const bits = memory(thread, address, Math.ceil(all.length / 8));
  return all.filter((fd) => bits.readUInt8(fd >> 3) & (1 << (fd & 7)));
};

const epolling: Descriptors = ([fd], thread) =>
  [...read(`${thread}/fdinfo/${fd}`).matchAll(/^tfd: *(\d+) events: *([\da-f]+)/gm)]
    .filter(([, , events = ""]) => Number.parseInt(events, 16) & READABLE)
    .map(([, target]) => Number(target));

/** By the number of the system call. */
const CALLS: Record<string, Record<number, Descriptors>> = {
  x64: {
    ...{ 0: reading, 19: reading, 275: reading, 7: polling, 271: polling },
    ...{ 23: selecting, 270: selecting, 232: epolling, 281: epolling, 441: epolling },
  },
  arm64: {
    ...{ 63: reading, 65: reading, 76: reading, 73: polling },
    ...{ 72: selecting, 22: epolling, 441: epolling },
  },
};

function isTerminal(thread: string, fd: number): boolean {
  const target = unlessThrown(() => readlinkSync(`${thread}/fd/${fd}`));
  return /^\/dev\/(pts\/\d+|tty)$/.test(target ?? "");
}

/**
 * "registered" is weaker than "reads": an event loop such as Node's leaves the terminal in its epoll
 * set after it has stopped reading.
 */
export type Reading = "reads" | "registered" | "no" | "unknown";

function readingOf(thread: string, calls: Record<number, Descriptors>): Reading {
  const [number = "", ...args] = read(`${thread}/syscall`).trim().split(" ");
  if (number === "") return "unknown";
  const descriptors = args.length > 0 ? calls[Number(number)] : undefined;
  try {
    if (!descriptors?.(args.map(BigInt), thread).some((fd) => isTerminal(thread, fd))) return "no";
  } catch {
    return "unknown";
  }
  return descriptors === epolling ? "registered" : "reads";
}

export class TerminalReaders {
  readonly #leader: number;
  readonly #forksAtStart = forkCount();

  constructor(leader: number) {
    this.#leader = leader;
  }

  /** Whether the foreground job waits for the terminal, and the job's process group. */
  look(): { reading: Reading; group?: number } {
    const calls = CALLS[process.arch];
    const leader = canWatch() ? statOf(this.#leader) : null;
    if (!leader || !calls) return { reading: "unknown" };
    const job = jobOf(leader, familyOf(leader.pid, processesSince(leader.pid, this.#forksAtStart)));
    if (job.remote) return { reading: "unknown" };
    const found = job.processes
      .filter((stat) => !job.relays.includes(stat))
      .flatMap(threadsOf)
      .map((thread) => readingOf(thread, calls));
    const best = (["reads", "registered", "unknown"] as const).find((one) => found.includes(one));
    return { reading: best ?? "no", group: job.group };
  }
}
