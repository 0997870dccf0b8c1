import { familyOf, type Job, jobOf } from "./job.js";
import type { LineMode } from "./line-mode.js";
import {
  isRunnable,
  livingAmong,
  newestPid,
  openFilesOf,
  type ProcessStat,
  processesSince,
  read,
  statOf,
  threadsOf,
} from "./procfs.js";
import { timersOf } from "./timers.js";
import { hasUnreadInput } from "./unread-input.js";

export interface JobSummary {
  /** Changes when another job comes to the foreground. */
  group: number;
  /** Whether input goes on to another program, and if so whether that one can be watched. */
  relay: "none" | "watched" | "remote";
}

const THREAD_END = "\0";

/**
 * A text that changes whenever one of their threads has run; null while one can run. Threads are
 * looked at in turn, so one can wake another and go back to sleep unseen. Two equal looks show
 * that all were asleep at the same time.
 */
function sleepMark(processes: ProcessStat[]): string | null {
  let mark = "";
  for (const thread of processes.flatMap(threadsOf)) {
    const status = read(`${thread}/status`);
    if (!status || isRunnable(status[status.indexOf("\nState:\t") + 8])) return null;
    mark += thread + status.slice(status.lastIndexOf("\nvoluntary_ctxt_switches")) + THREAD_END;
  }
  return mark;
}

/** Watches a session's foreground job through Linux's /proc. */
export class JobWatcher {
  readonly #leader: number;
  readonly #forksAtStart: number;
  /** The leader's relatives, as listed when `#listedAt` was the machine's newest pid. */
  #family: number[] = [];
  #listedAt = Number.NaN;
  #job: Job | undefined;
  #mark: string | null = null;

  constructor(leader: number, forksAtStart: number) {
    this.#leader = leader;
    this.#forksAtStart = forksAtStart;
  }

  get summary(): JobSummary {
    const { group = this.#leader, remote, relays = [] } = this.#job ?? {};
    return { group, relay: remote ? "remote" : relays.length > 0 ? "watched" : "none" };
  }

  /** The terminal behind a relay, if there is just one. */
  get farTerminal(): string | undefined {
    return this.#job?.terminals.length === 1 ? this.#job.terminals[0] : undefined;
  }

  /** Whether every thread of the job is asleep. */
  idle(): boolean {
    const leader = statOf(this.#leader);
    if (!leader || isRunnable(leader.state)) return false;
    // Read first: if the known processes are asleep after this, their forks up to it are listed.
    const newest = newestPid();
    let job = this.#see(leader, [leader, ...livingAmong(this.#family)]);
    const awake = (): boolean => job.processes.some(({ state }) => isRunnable(state));
    if (newest !== this.#listedAt || job.processes.length === 0) {
      const forking = awake();
      job = this.#list(leader, job.usesTmux);
      // tmux's server may take the terminal later, with no new process to show for it.
      this.#listedAt = forking || awake() || (job.usesTmux && job.remote) ? Number.NaN : newest;
    }
    // A job that has just ended is about to wake the shell that started it.
    if (job.processes.length === 0 || awake()) return false;
    if (job.processes.length === 1 && job.processes[0]?.threads === 1) return true;
    const before = this.#mark;
    this.#mark = sleepMark(job.processes);
    if (this.#mark === null) return false;
    return this.#mark === before || this.#mark === sleepMark(job.processes);
  }

  /** How often each thread had run when the job was last idle. Empty for a job of one thread. */
  get mark(): string {
    return this.#mark ?? "";
  }

  timers(since: string, lineMode: () => LineMode | null): number[] | null {
    if (!this.idle() || !this.#job || this.#job.remote) return null;
    const { processes } = this.#job;
    const mark = sleepMark(processes);
    if (mark === null) return null;
    const unmoved = mark.split(THREAD_END).filter((entry) => since.includes(entry + THREAD_END));
    const hasRun = (thread: string): boolean =>
      !unmoved.some((entry) => entry.startsWith(`${thread}\n`));
    const timers = timersOf(processes, hasRun, lineMode);
    return mark === sleepMark(processes) ? timers : null;
  }

  holdsSocket(): boolean {
    const files = this.#job?.processes.flatMap(({ pid }) => openFilesOf(pid)) ?? [];
    return files.some((file) => file.startsWith("socket:"));
  }

  /** Whether input is still on its way to the program behind a relay; null if that cannot be known. */
  async relaysHoldInput(): Promise<boolean | null> {
    if (!this.#job?.relays.length) return false;
    const { relays, terminals } = this.#job;
    const mark = sleepMark(relays);
    const unread = mark === null ? [true] : await Promise.all(terminals.map(hasUnreadInput));
    if (unread.includes(true) || mark !== sleepMark(relays)) {
      // The relay may have ended meanwhile.
      this.idle();
      return true;
    }
    return unread.includes(null) ? null : false;
  }

  #list(leader: ProcessStat, everything: boolean): Job {
    const all = processesSince(everything ? 0 : this.#leader, this.#forksAtStart);
    const family = familyOf(this.#leader, all);
    this.#family = family.map(({ pid }) => pid).filter((pid) => pid !== this.#leader);
    const job = this.#see(leader, family);
    return job.usesTmux && !everything ? this.#list(leader, true) : job;
  }

  #see(leader: ProcessStat, family: ProcessStat[]): Job {
    this.#job = jobOf(leader, family);
    return this.#job;
  }
}
