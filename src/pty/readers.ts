// Tells a program that sleeps until a key comes from one that sleeps on anything else. /proc shows
// the system call that each thread is in, and its arguments say which descriptors it waits for.
import { readlinkSync, readSync } from "node:fs";
import { withDescriptor } from "../files/descriptor.js";
import { unlessThrown } from "../files/unless.js";
import type { Job } from "./job.js";
import { read, threadsOf } from "./procfs.js";
import { type SystemCall, sleepOf } from "./system-calls.js";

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

const WAITS_FOR: Partial<Record<SystemCall, Descriptors>> = {
  read: reading,
  readv: reading,
  splice: reading,
  poll: polling,
  ppoll: polling,
  select: selecting,
  pselect6: selecting,
  epoll_wait: epolling,
  epoll_pwait: epolling,
  epoll_pwait2: epolling,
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

function readingOfThread(thread: string): Reading {
  const sleep = sleepOf(thread);
  if (!sleep) return read(`${thread}/syscall`).startsWith("running") ? "no" : "unknown";
  const descriptors = sleep.call && WAITS_FOR[sleep.call];
  try {
    if (!descriptors?.(sleep.args, thread).some((fd) => isTerminal(thread, fd))) return "no";
  } catch {
    return "unknown";
  }
  return descriptors === epolling ? "registered" : "reads";
}

/** Whether a job waits for its terminal. */
export function readingOf({ processes, relays, remote }: Job): Reading {
  if (remote) return "unknown";
  const found = processes
    .filter((stat) => !relays.includes(stat))
    .flatMap(threadsOf)
    .map(readingOfThread);
  return (["reads", "registered", "unknown"] as const).find((one) => found.includes(one)) ?? "no";
}
