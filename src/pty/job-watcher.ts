import { familyOf, type Job, jobOf } from "./job.js";
import type { LineMode } from "./line-mode.js";
import {
  childrenOf,
  exists,
  forkCount,
  hidesProcesses,
  isHidden,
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
import { type Reading, readingOf } from "./readers.js";
import { pollIntervalOf, timersOf } from "./timers.js";
import { hasUnreadInput } from "./unread-input.js";

export interface JobSummary {
  /** Changes when another job comes to the foreground. */
  group: number;
  /** Whether input goes on to another program, and if so whether that one can be watched. */
  relay: "local" | "remote" | undefined;
}

/** For each of some sleeping threads, how often it has run. */
export type SleepMark = ReadonlyMap<string, string>;

/** Null while one of them can run. */
function sleepMark(threads: string[]): SleepMark | null {
  const mark = new Map<string, string>();
  for (const thread of threads) {
    const status = read(`${thread}/status`);
    if (!status || isRunnable(status[status.indexOf("\nState:\t") + 8])) return null;
    mark.set(thread, status.slice(status.lastIndexOf("\nvoluntary_ctxt_switches")));
  }
  return mark;
}

/** Whether those threads have slept ever since the mark was made. */
function sleptSince(mark: SleepMark, threads = [...mark.keys()]): boolean {
  const now = sleepMark(threads);
  return now !== null && threads.every((thread) => now.get(thread) === mark.get(thread));
}

let mayHide: boolean | undefined;

/** Watches a session's foreground job through Linux's /proc. */
export class JobWatcher {
  readonly #leader: number;
  /** The leader's relatives, among the pids up to `#listed.newest`. */
  #family: number[] = [];
  #listed: { newest: number; forks: number };
  #job: Job | undefined;
  #mark: SleepMark = new Map();

  constructor(leader: number, forksAtStart: number) {
    this.#leader = leader;
    this.#listed = { newest: leader, forks: forksAtStart };
  }

  get summary(): JobSummary {
    const { group = this.#leader, remote, relays = [] } = this.#job ?? {};
    return { group, relay: remote ? "remote" : relays.length > 0 ? "local" : undefined };
  }

  /** The terminal behind a relay, if there is just one. */
  get farTerminal(): string | undefined {
    return this.#job?.terminals.length === 1 ? this.#job.terminals[0] : undefined;
  }

  /** Whether every thread of the job is asleep; null if some of it cannot be seen. */
  idle(): boolean | null {
    const leader = statOf(this.#leader);
    // One that is gone is about to be reported as exited.
    if (!leader) return isHidden(this.#leader) ? null : false;
    if (isRunnable(leader.state)) return false;
    if (leader.foregroundGroup === 0) return null;
    // Read first: if the known processes are asleep after this, their forks up to it are listed.
    const newest = newestPid();
    let job = this.#see(leader, [leader, ...livingAmong(this.#family)]);
    const awake = (): boolean => job.processes.some(({ state }) => isRunnable(state));
    // tmux's server may take the terminal later, with no new process to show for it.
    if (newest !== this.#listed.newest || (job.usesTmux && job.remote)) {
      const forking = awake();
      const forks = forkCount();
      job = this.#list(leader, this.#listed.newest);
      if (job.usesTmux && job.remote) job = this.#list(leader, 0);
      if (!forking && !awake()) this.#listed = { newest, forks };
    }
    // A job that has just ended is about to wake the shell that started it.
    if (job.processes.length === 0) return this.#isHiddenJob(job.group) ? null : false;
    if (awake()) return false;
    mayHide ??= hidesProcesses();
    if (mayHide && job.processes.flatMap(childrenOf).some(isHidden)) return null;
    const threads = job.processes.flatMap(threadsOf);
    if (threads.length === 1) return true;
    const [before, mark] = [this.#mark, sleepMark(threads)];
    if (!mark) return false;
    this.#mark = mark;
    // Threads are looked at in turn, so one that has run may have woken another that we had passed.
    const lastToRun = threads.findLastIndex((thread) => mark.get(thread) !== before.get(thread));
    return sleptSince(mark, threads.slice(0, Math.max(0, lastToRun)));
  }

  /** From when the job was last idle. A job of one thread leaves it as it was. */
  get mark(): SleepMark {
    return this.#mark;
  }

  timers(since: SleepMark | undefined, lineMode: () => LineMode | null): number[] | null {
    if (!this.idle() || !this.#job || this.#job.remote) return null;
    const { processes } = this.#job;
    const mark = sleepMark(processes.flatMap(threadsOf));
    if (!mark) return null;
    const timers = timersOf(
      processes,
      (thread) => mark.get(thread) !== since?.get(thread),
      lineMode,
    );
    return sleptSince(mark) ? timers : null;
  }

  reading(): Reading {
    return this.idle() === null || !this.#job ? "unknown" : readingOf(this.#job);
  }

  pollInterval(): number {
    const threads = this.#job?.processes.flatMap(threadsOf) ?? [];
    return threads.length > 1 ? pollIntervalOf(threads) : 0;
  }

  holdsSocket(): boolean {
    const files = this.#job?.processes.flatMap(({ pid }) => openFilesOf(pid)) ?? [];
    return files.some((file) => file.startsWith("socket:"));
  }

  /** Whether input is still on its way to the program behind a relay; null if that cannot be known. */
  async relaysHoldInput(): Promise<boolean | null> {
    if (!this.#job?.relays.length) return false;
    const { relays, terminals } = this.#job;
    const mark = sleepMark(relays.flatMap(threadsOf));
    const unread = mark === null ? [true] : await Promise.all(terminals.map(hasUnreadInput));
    if (!mark || unread.includes(true) || !sleptSince(mark)) {
      // The relay may have ended meanwhile.
      this.idle();
      return true;
    }
    return unread.includes(null) ? null : false;
  }

  /** The group has a member, and its shell still sleeps, so that member has not just died. */
  #isHiddenJob(group: number): boolean {
    if (group < 0 || statOf(group) || !exists(-group)) return false;
    const leader = statOf(this.#leader);
    return leader?.foregroundGroup === group && !isRunnable(leader.state);
  }

  /** Adds the relatives among the processes from pid `first` on. */
  #list(leader: ProcessStat, first: number): Job {
    const found = [...livingAmong(this.#family), ...processesSince(first, this.#listed.forks)];
    const all = new Map([...found, leader].map((stat) => [stat.pid, stat]));
    const family = familyOf(this.#leader, [...all.values()]);
    this.#family = family.map(({ pid }) => pid).filter((pid) => pid !== this.#leader);
    return this.#see(leader, family);
  }

  #see(leader: ProcessStat, family: ProcessStat[]): Job {
    this.#job = jobOf(leader, family);
    return this.#job;
  }
}
