// Works out which processes a key passes through: the foreground job, and behind a relay such as
// `script` or tmux, the foreground job of each terminal that the relay has made.
import { openFilesOf, type ProcessStat } from "./procfs.js";

export interface Job {
  /** The foreground group of the session's own terminal. */
  group: number;
  processes: ProcessStat[];
  /** Those of them that carry input to another terminal. */
  relays: ProcessStat[];
  /** The paths of those other terminals. */
  terminals: string[];
  /** Whether input goes on to a program that cannot be watched from here. */
  remote: boolean;
  /** Whether tmux is in it, whose server may be older than the session. */
  usesTmux: boolean;
}

const TMUX_CLIENT = "tmux: client";
const TMUX_SERVER = "tmux: server";

/** Programs that hand their input to another machine, or to a daemon. */
const REMOTE_RELAYS = new Set(
  `ssh mosh-client et dbclient telnet docker docker-compose podman nerdctl kubectl oc lxc incus
  machinectl screen zellij dtach abduco socat nc ncat adb`.split(/\s+/),
);

export const isRelayName = (name: string): boolean => name === "tmux" || REMOTE_RELAYS.has(name);

const FIRST_PTY_MAJOR = 136;

function ptyPath({ terminal }: ProcessStat): string {
  const major = (terminal >> 8) & 0xfff;
  const minor = (terminal & 0xff) | ((terminal >>> 12) & 0xfff00);
  return `/dev/pts/${(major - FIRST_PTY_MAJOR) * 256 + minor}`;
}

const inForeground = ({ group, foregroundGroup }: ProcessStat): boolean =>
  group === foregroundGroup;

/** The session's members and all that they, or a tmux server, have started. */
export function familyOf(leader: number, all: ProcessStat[]): ProcessStat[] {
  const roots = all.filter(({ session, name }) => session === leader || name === TMUX_SERVER);
  return [...withDescendants(roots, all)];
}

function withDescendants(roots: ProcessStat[], all: ProcessStat[]): Set<ProcessStat> {
  const found = new Set(roots);
  for (const { pid } of found) for (const stat of all) if (stat.parent === pid) found.add(stat);
  return found;
}

export function jobOf(leader: ProcessStat, family: ProcessStat[]): Job {
  const group = leader.foregroundGroup;
  const processes = new Set(family.filter((stat) => stat.group === group));
  const relays = new Set<ProcessStat>();
  const terminals = new Map<number, string>();
  let remote = false;
  let usesTmux = false;
  // The set grows as it is walked, so a relay behind a relay is followed too.
  for (const stat of processes) {
    remote ||= REMOTE_RELAYS.has(stat.name);
    if (stat.name === TMUX_CLIENT) {
      // The client hands its terminal to the server, which reads the keys itself.
      const server = family.find(
        ({ name, pid }) => name === TMUX_SERVER && openFilesOf(pid).includes(ptyPath(stat)),
      );
      if (server) processes.add(server);
      remote ||= !server;
      usesTmux = true;
    }
    for (const inner of withDescendants([stat], family)) {
      if (inner.terminal === stat.terminal || !inForeground(inner)) continue;
      relays.add(stat);
      processes.add(inner);
      // A container has terminals of its own.
      terminals.set(inner.terminal, `/proc/${inner.pid}/root${ptyPath(inner)}`);
    }
  }
  return {
    group,
    processes: [...processes],
    relays: [...relays],
    terminals: [...terminals.values()],
    remote,
    usesTmux,
  };
}
