import { closeSync, existsSync, openSync, readdirSync, readSync } from "node:fs";
import { constants } from "node:os";

export interface ProcessStat {
  pid: number;
  /** `R` running, `D` in disk I/O, `S` asleep, `T` stopped, `Z` dead but not yet reaped. */
  state: string;
  group: number;
  session: number;
  /** The foreground group of its terminal, or -1 if it has no terminal. */
  foregroundGroup: number;
  threads: number;
  /** Bit n - 1 is set if it ignores signal n. */
  ignoredSignals: number;
}

/** Far fewer forks than it takes for pids to come full circle, at 32,768 by default. */
const FORKS_WITHOUT_WRAP = 4096;
const LISTING_ROUNDS = 8;

const buffer = Buffer.allocUnsafeSlow(64 * 1024);

export function hasProcfs(): boolean {
  return process.platform === "linux" && existsSync("/proc/self/stat");
}

/** Empty when the file is gone, as those of a process are at any moment. */
function read(path: string): string {
  let fd: number | undefined;
  try {
    fd = openSync(path, "r");
    return buffer.toString("latin1", 0, readSync(fd, buffer));
  } catch {
    return "";
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

function numberedEntries(folder: string): number[] {
  try {
    return readdirSync(folder).map(Number).filter(Number.isInteger);
  } catch {
    return [];
  }
}

export function statOf(pid: number, folder = "/proc"): ProcessStat | null {
  const line = read(`${folder}/${pid}/stat`);
  // The name comes first, in brackets, and may itself hold brackets and spaces.
  const fields = line.slice(line.lastIndexOf(")") + 2).split(" ", 31);
  if (!fields[0]) return null;
  return {
    pid,
    state: fields[0],
    group: Number(fields[2]),
    session: Number(fields[3]),
    foregroundGroup: Number(fields[5]),
    threads: Number(fields[17]),
    ignoredSignals: Number(fields[30]),
  };
}

export function isBusy({ pid, state, threads }: ProcessStat): boolean {
  const busy = (threadState?: string) => threadState === "R" || threadState === "D";
  if (busy(state) || threads === 1) return busy(state);
  const folder = `/proc/${pid}/task`;
  return numberedEntries(folder).some((thread) => busy(statOf(thread, folder)?.state));
}

/** A shell with job control ignores SIGTTIN, and waits for a key in select or poll. */
export function isShellAtPrompt({ pid, ignoredSignals }: ProcessStat): boolean {
  const controlsJobs = ignoredSignals & (1 << (constants.signals.SIGTTIN - 1));
  return controlsJobs !== 0 && /select|poll/.test(read(`/proc/${pid}/wchan`));
}

/** How many processes the machine has started since it booted; NaN if it does not say. */
export function forkCount(): number {
  return Number(/^processes (\d+)/m.exec(read("/proc/stat"))?.[1]);
}

/** The living processes of a session that began when `forkCount()` was `forksAtStart`. */
export function sessionMembers(session: number, forksAtStart: number): ProcessStat[] {
  const seen = new Set<number>();
  const members: ProcessStat[] = [];
  // A member can fork and die between the listing and our look at it, so list until nothing is new.
  for (let round = 0; round < LISTING_ROUNDS; round++) {
    const fresh = pidsSince(session, forksAtStart).filter((pid) => !seen.has(pid));
    if (fresh.length === 0) break;
    for (const pid of fresh) {
      seen.add(pid);
      const stat = statOf(pid);
      if (stat?.session === session && !isDead(stat)) members.push(stat);
    }
  }
  return members;
}

/** A process whose first thread has ended also shows as `Z`. */
export function isDead({ state, threads }: ProcessStat): boolean {
  return (state === "Z" || state === "X") && threads <= 1;
}

/** The last pid that the machine handed out; NaN if it does not say. */
export function newestPid(): number {
  return Number(read("/proc/loadavg").split(" ")[4]);
}

/** Pids are handed out in rising order, which usually spares a look at every older process. */
function pidsSince(first: number, forksAtStart: number): number[] {
  const pids = numberedEntries("/proc");
  const last = newestPid();
  const inOrder = last >= first && forkCount() - forksAtStart < FORKS_WITHOUT_WRAP;
  return inOrder ? pids.filter((pid) => pid >= first && pid <= last) : pids;
}
