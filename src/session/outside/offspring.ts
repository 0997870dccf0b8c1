import { readFileSync } from "node:fs";
import { unlessThrown } from "../../files/unless.js";
import { hasProcfs, processesSince } from "../../pty/procfs.js";
import { backOff, now } from "../../pty/real-time.js";

/** A variable that all of them inherit, by which a daemon is found after it has left the session. */
export const MARK = "GHOSTSPEC_SCRIPT";

/** A server gets this long to remove its socket or its lock, as a command's own jobs do. */
const GRACE_MILLISECONDS = 500;
const KILL_ROUNDS = 3;
/** The script's outer shell and its guard. */
const OWN_PROCESSES = 2;

const send = (pid: number, signal: NodeJS.Signals | 0): boolean =>
  !!unlessThrown(() => process.kill(pid, signal), ["ESRCH", "EPERM"]);

/** A script's shell and all that it has started. Without /proc, only its process group is known. */
export class Offspring {
  /** Final, because the id of an empty group may be given to a stranger. */
  #gone = false;

  constructor(
    private readonly leader: number,
    private readonly mark: string,
    private readonly forksAtStart: number,
  ) {}

  get gone(): boolean {
    return this.#gone;
  }

  /** Whether the lines are known to have left nothing running. */
  get idle(): boolean {
    return hasProcfs() && this.#targets().length <= OWN_PROCESSES;
  }

  async end(): Promise<void> {
    for (const pid of this.#targets()) send(pid, "SIGTERM");
    const began = now();
    while (this.#targets().length > 0 && now() - began < GRACE_MILLISECONDS) await backOff(began);
    // A port is free for the next test only once its server has really gone.
    while (this.#targets().filter((pid) => send(pid, "SIGKILL")).length > 0) {
      if (now() - began > 2 * GRACE_MILLISECONDS) break;
      await backOff(began);
    }
    this.#gone = true;
  }

  kill(): void {
    // One may fork between the listing and its signal.
    for (let round = 0; round < KILL_ROUNDS; round++)
      for (const pid of this.#targets()) send(pid, "SIGKILL");
    this.#gone = true;
  }

  /** What to signal: processes, or the group as its negative id. */
  #targets(): number[] {
    const { leader } = this;
    if (this.#gone) return [];
    if (!hasProcfs()) return send(-leader, 0) ? [-leader] : [];
    const isMarked = (pid: number): boolean =>
      !!unlessThrown(() => readFileSync(`/proc/${pid}/environ`).includes(`${MARK}=${this.mark}`));
    return processesSince(leader, this.forksAtStart)
      .filter(({ pid, session }) => session === leader || isMarked(pid))
      .map(({ pid }) => pid);
  }
}
