import { closeSync, openSync } from "node:fs";

/** A start opens the terminal's two sides, and pairs of sockets for the helpers that it runs. */
const DESCRIPTORS_FOR_A_START = 12;

const REMEDY = "Close the sessions that are no longer needed";

const SHORTAGES: Record<string, string> = {
  EMFILE: `this process is out of file descriptors. ${REMEDY}, or raise \`ulimit -n\``,
  ENFILE: `the system is out of file descriptors. ${REMEDY}`,
  // Linux says the first and macOS the second.
  ENOSPC: `the system is out of pseudo-terminals. ${REMEDY}`,
  ENXIO: `the system is out of pseudo-terminals. ${REMEDY}`,
};

/** node-pty does not say why a start failed, so this asks for the same things, and sees. */
export function findShortage(): string | null {
  const opened: number[] = [];
  try {
    opened.push(openSync("/dev/ptmx", "r+"));
    while (opened.length < DESCRIPTORS_FOR_A_START) opened.push(openSync("/dev/null", "r"));
    return null;
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    return SHORTAGES[code] ?? `no pseudo-terminal can be opened (${message})`;
  } finally {
    for (const fd of opened) closeSync(fd);
  }
}

/** With descriptors and terminals to spare, it is the fork itself that was refused. */
export const NO_ROOM_TO_FORK =
  `the system is out of processes, memory or address space. ${REMEDY}, ` +
  "or raise `ulimit -u` and `ulimit -v`";
