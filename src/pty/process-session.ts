import { unlessThrown } from "../files/unless.js";
import type { ProcessList } from "./process-list.js";
import { backOff, inBackground, now } from "./real-time.js";
import { release } from "./watchdog.js";

/** Each step sends its signals, then gives the processes that long to go. */
const STEPS: readonly { signals: NodeJS.Signals[]; milliseconds: number }[] = [
  // A stopped job acts on the hang-up only once it is continued.
  { signals: ["SIGHUP", "SIGCONT"], milliseconds: 250 },
  { signals: ["SIGTERM"], milliseconds: 250 },
  { signals: ["SIGKILL"], milliseconds: 5000 },
];

const REMINDER_MILLISECONDS = 5;
const LEFTOVER_CHECK_MILLISECONDS = 1000;

/** Passes over a process that is gone, or that belongs to another user. */
function send(pid: number, signal: NodeJS.Signals): void {
  unlessThrown(() => process.kill(pid, signal), ["ESRCH", "EPERM"]);
}

/** A child and all it started, which share its pid as their session id. */
export class ProcessSession {
  readonly #leader: number;
  readonly #list: ProcessList;
  #leaderExited = false;
  /** Final, because the id of an empty session may be given to a stranger. */
  #empty = false;
  #wake = () => {};

  constructor(leader: number, list: ProcessList) {
    this.#leader = leader;
    this.#list = list;
  }

  signalLeader(signal: NodeJS.Signals): void {
    if (!this.#leaderExited) send(this.#leader, signal);
  }

  leaderExited(): void {
    this.#leaderExited = true;
    this.#watchLeftovers();
    this.#wake();
  }

  /** Resolves when no process is left, or none that a signal can end. */
  async end(): Promise<void> {
    for (const { signals, milliseconds } of STEPS) {
      this.#signalAll(signals);
      const began = now();
      while (!this.#empty && now() - began < milliseconds) {
        await new Promise<void>((wake) => {
          this.#wake = wake;
          void backOff(began).then(wake);
        });
        // Only force is repeated: what starts after a polite signal may be the clean-up.
        if (signals.includes("SIGKILL")) this.#signalAll(signals);
        else if (this.#leaderExited) this.#members();
        if (now() - began > REMINDER_MILLISECONDS) this.#remindShells();
      }
    }
  }

  /** bash sleeps on through a hang-up that came between printing its prompt and blocking. */
  #remindShells(): void {
    if (!this.#empty) for (const pid of this.#list.atPrompt()) send(pid, "SIGHUP");
  }

  #signalAll(signals: NodeJS.Signals[]): void {
    for (const pid of this.#members()) for (const signal of signals) send(pid, signal);
  }

  #watchLeftovers(): void {
    if (this.#members().length === 0) return;
    inBackground(LEFTOVER_CHECK_MILLISECONDS, () => this.#watchLeftovers());
  }

  /** Looks at the system, and notes it when the session has emptied. */
  #members(): number[] {
    if (this.#empty) return [];
    // Just after the fork, the child is not in its session yet.
    if (!this.#leaderExited) return [...new Set([this.#leader, ...this.#list.members()])];
    const members = this.#list.members();
    // The pid is reused only once our session is empty, so these would be another's processes.
    if (members.length > 0 && !members.includes(this.#leader)) return members;
    this.#empty = true;
    release(this.#leader);
    return [];
  }
}
