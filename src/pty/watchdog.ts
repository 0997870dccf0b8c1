import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { inBackground } from "./real-time.js";

/**
 * No handler runs when a process is killed or a worker is terminated, but their descriptors close.
 * This shell reads the list of open sessions from one, and at its end finishes those still listed.
 */
const SCRIPT = `
signal() {
  for session in $sessions; do [ -e /proc/self/stat ] || kill -s "$1" -- "-$session"; done
  for folder in /proc/[0-9]*; do
    stat=
    while read -r line; do stat=$line; done <"$folder/stat"
    set -- "$1" \${stat##*) }
    case " $sessions " in *" \${5:-none} "*) kill -s "$1" "\${folder#/proc/}" ;; esac
  done
}
{
  while read -r line; do sessions=$line; done <&3
  [ -n "$sessions" ] || exit 0
  signal HUP
  sleep 0.25
  signal KILL
  signal KILL
} &`;

/** Long enough that specs which follow one another share a watchdog. */
const LINGER_MILLISECONDS = 1000;

const sessions = new Set<number>();
let pipe: Socket | undefined;
let retiring = false;

/** Starts a child under the watchdog, which comes first so as not to inherit its terminal. */
export function guarded<Child extends { pid: number }>(start: () => Child): Child {
  pipe ??= startWatchdog();
  try {
    const child = start();
    sessions.add(child.pid);
    return child;
  } finally {
    report();
  }
}

export function release(session: number): void {
  sessions.delete(session);
  report();
}

function report(): void {
  pipe?.write(`${[...sessions].join(" ")}\n`);
  if (sessions.size > 0 || retiring) return;
  retiring = true;
  inBackground(LINGER_MILLISECONDS, () => {
    retiring = false;
    if (sessions.size > 0) return;
    pipe?.destroy();
    pipe = undefined;
  });
}

/** Where it cannot start, children still get the kernel's hang-up when their terminal closes. */
function startWatchdog(): Socket | undefined {
  const shell = spawn("/bin/sh", ["-c", SCRIPT, "ghostspec-watchdog"], {
    cwd: "/",
    env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}` },
    // In its own session, the Ctrl+C that ends the tests does not end it too.
    detached: true,
    stdio: ["ignore", "ignore", "ignore", "pipe"],
  });
  shell.on("error", () => {});
  if (shell.pid === undefined) return undefined;
  const socket = shell.stdio[3] as Socket;
  const forget = () => {
    if (pipe === socket) pipe = undefined;
  };
  return socket.on("error", forget).on("end", forget).unref();
}
