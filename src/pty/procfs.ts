import { existsSync, readdirSync, readlinkSync, readSync } from "node:fs";
import { constants } from "node:os";
import { withDescriptor } from "../files/descriptor.js";
import { unlessThrown } from "../files/unless.js";

export interface ProcessStat {
  pid: number;
  /** `R` running, `D` in disk I/O, `S` asleep, `T` stopped, `Z` dead but not yet reaped. */
  state: string;
  /** Its program's name, cut to 15 bytes. */
  name: string;
  parent: number;
  group: number;
  session: number;
  /** The device number of its terminal, or 0. */
  terminal: number;
  /** The foreground group of its terminal, or -1 if it has no terminal. */
  foregroundGroup: number;
  threads: number;
  /** Bit n - 1 is set if it ignores signal n. */
  ignoredSignals: number;
  /** Likewise, if it has a handler. */
  caughtSignals: number;
}

/** Far fewer forks than it takes for pids to come full circle, at 32,768 by default. */
const FORKS_WITHOUT_WRAP = 4096;
const LISTING_ROUNDS = 8;
/** Up to this many pids, trying each is quicker than listing /proc. */
const FEW_PIDS = 48;

const buffer = Buffer.allocUnsafeSlow(64 * 1024);

export function hasProcfs(): boolean {
  return process.platform === "linux" && existsSync("/proc/self/stat");
}

/** Whether pacing may look at the child. `GHOSTSPEC_WATCH=0` makes Linux do as macOS must. */
export function canWatch(): boolean {
  return process.env.GHOSTSPEC_WATCH !== "0" && hasProcfs() && !isGvisor();
}

/** gVisor's /proc gives 0 for the last pid, and for each process's terminal and foreground job. */
export function isGvisor(): boolean {
  return newestPid() === 0;
}

/** Whether /proc leaves out a process that exists, as it does a setuid one under `hidepid`. */
export function isHidden(pid: number): boolean {
  return !statOf(pid) && exists(pid) && !statOf(pid);
}

/** A negative number names a process group. */
export function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Whether /proc is mounted so that it may hide processes. */
export function hidesProcesses(): boolean {
  return /^\S+ \/proc proc \S*\bhidepid=(?!0|off)/m.test(read("/proc/self/mounts"));
}

/** The pids of its children, which its own entry lists even when theirs are hidden. */
export function childrenOf(stat: ProcessStat): number[] {
  const lists = threadsOf(stat).map((thread) => read(`${thread}/children`));
  return lists.join(" ").split(" ").filter(Boolean).map(Number);
}

/** Empty when the file is gone, as those of a process are at any moment. */
export function read(path: string): string {
  return buffer.toString("latin1", 0, readInto(buffer, path) ?? 0);
}

/** Gives how many bytes it read, or `undefined` if the file cannot be read. */
export function readInto(into: Buffer, path: string, at: bigint | null = null): number | undefined {
  return unlessThrown(() => withDescriptor(path, (fd) => readSync(fd, into, 0, into.length, at)));
}

function numberedEntries(folder: string): number[] {
  return (unlessThrown(() => readdirSync(folder)) ?? []).map(Number).filter(Number.isInteger);
}

export function statOf(pid: number): ProcessStat | null {
  const line = read(`/proc/${pid}/stat`);
  // The name comes first, in brackets, and may itself hold brackets and spaces.
  const nameEnd = line.lastIndexOf(")");
  const fields = line.slice(nameEnd + 2).split(" ", 36);
  // /proc answers for the id of a thread too, which has no signal for its exit.
  if (!fields[0] || fields[35] === "-1") return null;
  return {
    pid,
    state: fields[0],
    name: line.slice(line.indexOf("(") + 1, nameEnd),
    parent: Number(fields[1]),
    group: Number(fields[2]),
    session: Number(fields[3]),
    terminal: Number(fields[4]),
    foregroundGroup: Number(fields[5]),
    threads: Number(fields[17]),
    ignoredSignals: Number(fields[30]),
    caughtSignals: Number(fields[31]),
  };
}

export function isRunnable(state: string | undefined): boolean {
  return state === "R" || state === "D";
}

/** The folder of each of its threads. */
export function threadsOf({ pid, threads }: ProcessStat): string[] {
  const folder = `/proc/${pid}/task`;
  return (threads === 1 ? [pid] : numberedEntries(folder)).map((id) => `${folder}/${id}`);
}

/** What each of its descriptors is, such as `/dev/pts/3` or `socket:[1234]`. */
export function openFilesOf(pid: number): string[] {
  const target = (fd: number) => unlessThrown(() => readlinkSync(`/proc/${pid}/fd/${fd}`));
  return numberedEntries(`/proc/${pid}/fd`).flatMap((fd) => target(fd) ?? []);
}

export function hasSignal(mask: number, signal: NodeJS.Signals): boolean {
  return (mask & (1 << (constants.signals[signal] - 1))) !== 0;
}

/** A shell with job control ignores SIGTTIN, and waits for a key in select or poll. */
export function isShellAtPrompt({ pid, ignoredSignals }: ProcessStat): boolean {
  return hasSignal(ignoredSignals, "SIGTTIN") && /select|poll/.test(read(`/proc/${pid}/wchan`));
}

/** The file that names where in the kernel this thread sleeps, or "" if there is none. */
export function ownWaitChannel(): string {
  return hasProcfs() ? `/proc/${readlinkSync("/proc/thread-self")}/wchan` : "";
}

/** How many processes the machine has started since it booted; NaN if it does not say. */
export function forkCount(): number {
  return Number(/^processes (\d+)/m.exec(read("/proc/stat"))?.[1]);
}

/** The living processes of a session that began when `forkCount()` was `forksAtStart`. */
export function sessionMembers(session: number, forksAtStart: number): ProcessStat[] {
  return processesSince(session, forksAtStart).filter((stat) => stat.session === session);
}

/** The living processes that are no older than `first`, and perhaps others. */
export function processesSince(first: number, forksAtStart: number): ProcessStat[] {
  const seen = new Set<number>();
  const found: ProcessStat[] = [];
  // A process can fork and die between the listing and our look at it, so list until nothing is new.
  for (let round = 0; round < LISTING_ROUNDS; round++) {
    const fresh = pidsSince(first, forksAtStart).filter((pid) => !seen.has(pid));
    if (fresh.length === 0) break;
    for (const pid of fresh) seen.add(pid);
    found.push(...livingAmong(fresh));
  }
  return found;
}

export function livingAmong(pids: readonly number[]): ProcessStat[] {
  return pids.flatMap((pid) => statOf(pid) ?? []).filter((stat) => !isDead(stat));
}

/** A process whose first thread has ended also shows as `Z`. */
function isDead({ state, threads }: ProcessStat): boolean {
  return (state === "Z" || state === "X") && threads <= 1;
}

/** The last pid that the machine handed out; NaN if it does not say. */
export function newestPid(): number {
  return Number(read("/proc/loadavg").split(" ")[4]);
}

/** Pids are handed out in rising order, which usually spares a look at every older process. */
function pidsSince(first: number, forksAtStart: number): number[] {
  const last = newestPid();
  const inOrder = last >= first && forkCount() - forksAtStart < FORKS_WITHOUT_WRAP;
  if (inOrder && last - first < FEW_PIDS) {
    const range = Array.from({ length: last - first + 1 }, (_, index) => first + index);
    return range.filter((pid) => existsSync(`/proc/${pid}`));
  }
  const pids = numberedEntries("/proc");
  return inOrder ? pids.filter((pid) => pid >= first) : pids;
}
