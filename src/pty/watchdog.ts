import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { isMainThread } from "node:worker_threads";
import { SYSTEM_PATH } from "./command.js";
import { ownWaitChannel } from "./procfs.js";
import { inBackground } from "./real-time.js";

/**
 * No handler runs when a process is killed or a worker is terminated, but their descriptors close.
 * This shell reads the list of open sessions from one, and at its end finishes those still listed.
 *
 * node-pty aborts the process if a child exits early in its worker's teardown. Later on it waits for
 * that exit in a futex, which the shell looks for in $1, the thread's wchan file, for up to 10 s.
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
  looks=0
  while sleep 0.05 && [ -e "$1" ] && [ $((looks += 1)) -lt 200 ]; do
    read -r place <"$1"
    case $place in *futex*) break ;; esac
  done
  signal HUP
  sleep 0.25
  signal KILL
  signal KILL
} &`;

/** Long enough that specs which follow one another share a watchdog. */
const LINGER_MILLISECONDS = 1000;

/** The main thread's sessions, and the watchdog that they share. */
const sessions = new Set<number>();
let shared: Socket | undefined;
let retiring = false;

/** In a worker, each session has its own. */
const dedicated = new Map<number, Socket | undefined>();

/** Starts a child under a watchdog, until its pid is given to `release`. */
export function guarded<Child extends { pid: number; fd: number }>(start: () => Child): Child {
  if (!isMainThread) {
    // Teardown closes the terminal, which would end the child too soon, so the watchdog holds it.
    const child = start();
    const watchdog = startWatchdog(child.fd, ownWaitChannel());
    watchdog?.write(`${child.pid}\n`);
    dedicated.set(child.pid, watchdog);
    return child;
  }
  // Started first, it does not inherit the terminal.
  if (!shared?.writable) shared = startWatchdog();
  try {
    const child = start();
    sessions.add(child.pid);
    return child;
  } finally {
    report();
  }
}

/** Makes a worker's watchdog let go of the terminal, so that closing ours hangs it up. */
export function dropTerminal(session: number): void {
  if (!dedicated.has(session)) return;
  const watchdog = startWatchdog("ignore", ownWaitChannel());
  watchdog?.write(`${session}\n`);
  release(session);
  dedicated.set(session, watchdog);
}

export function release(session: number): void {
  if (sessions.delete(session)) report();
  dedicated.get(session)?.write("\n");
  dedicated.get(session)?.destroy();
  dedicated.delete(session);
}

function report(): void {
  shared?.write(`${[...sessions].join(" ")}\n`);
  if (sessions.size > 0 || retiring) return;
  retiring = true;
  inBackground(LINGER_MILLISECONDS, () => {
    retiring = false;
    if (sessions.size === 0) shared?.destroy();
  });
}

/** Where it cannot start, children still get the kernel's hang-up when their terminal closes. */
function startWatchdog(held: number | "ignore" = "ignore", waitChannel = ""): Socket | undefined {
  const shell = spawn("/bin/sh", ["-c", SCRIPT, "ghostspec-watchdog", waitChannel], {
    cwd: "/",
    env: { PATH: SYSTEM_PATH },
    // In its own session, the Ctrl+C that ends the tests does not end it too.
    detached: true,
    // libuv makes a standard stream blocking on every system, and any other only on macOS. As the
    // output, to which nothing is written, the terminal fares the same everywhere.
    stdio: ["ignore", held, "ignore", "pipe"],
  });
  shell.on("error", () => {});
  if (shell.pid === undefined) return undefined;
  return (shell.stdio[3] as Socket).on("error", () => {}).unref();
}
