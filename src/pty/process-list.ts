import { execFileSync } from "node:child_process";
import { unlessThrown } from "../files/unless.js";
import { isRunnable, isShellAtPrompt, sessionMembers, statOf } from "./procfs.js";

/** What the system can tell of the processes in one child's session. */
export interface ProcessList {
  /** The pids of the living ones. */
  members(): number[];
  /** The pids of shells that wait at their prompt, as far as that can be known. */
  atPrompt(): number[];
  /** Whether the child has made the terminal its own yet, so that Ctrl+C would reach it. */
  attached(): boolean;
}

export function procfsList(leader: number, forksAtStart: number): ProcessList {
  let attached = false;
  return {
    members: () => sessionMembers(leader, forksAtStart).map(({ pid }) => pid),
    atPrompt: () =>
      sessionMembers(leader, forksAtStart)
        .filter(isShellAtPrompt)
        .map(({ pid }) => pid),
    attached() {
      if (!attached) {
        const stat = statOf(leader);
        attached = stat === null || stat.session === leader;
        // Taking the terminal is the step after setsid. A child that gave it up again is asleep.
        if (stat && attached) attached = stat.foregroundGroup !== -1 || !isRunnable(stat.state);
      }
      return attached;
    },
  };
}

/**
 * For macOS, whose `ps` shows no session ids: the session is the process groups seen on its
 * terminal. `terminal` gives the device's path for as long as no other session can have it.
 */
export function psList(leader: number, terminal: () => string | null): ProcessList {
  let groups = new Set([leader]);
  return {
    members() {
      const device = terminal();
      const members = listProcesses().filter(
        ({ group, tty, state }) =>
          !state.startsWith("Z") && (groups.has(group) || `/dev/${tty}` === device),
      );
      // The number of a group that has emptied may be given to a stranger.
      groups = new Set(members.map(({ group }) => group));
      if (device !== null) groups.add(leader);
      return members.map(({ pid }) => pid);
    },
    atPrompt: () => [],
    attached: () => true,
  };
}

function listProcesses(): { pid: number; group: number; state: string; tty: string }[] {
  const columns = ["pid=", "pgid=", "stat=", "tty="].flatMap((column) => ["-o", column]);
  const options = { encoding: "latin1", stdio: "pipe" } as const;
  const table = unlessThrown(() => execFileSync("/bin/ps", ["-A", ...columns], options));
  // Without `ps` only the child itself can be ended, which is better than failing to.
  if (table === undefined) return [];
  return table
    .trim()
    .split("\n")
    .map((line) => {
      const [pid, group, state = "", tty = ""] = line.trim().split(/\s+/);
      return { pid: Number(pid), group: Number(group), state, tty };
    });
}
