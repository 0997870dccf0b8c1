// Confines a program to its workspace. bubblewrap.ts and seatbelt.ts each build one system's command,
// socket-filter.ts keeps it from sockets, and environment.ts chooses the variables that it inherits.
import { checkCommand } from "../pty/command.js";
import { bubblewrap, bubblewrapFault } from "./bubblewrap.js";
import type { Confined } from "./confined.js";
import { seatbelt, seatbeltFault } from "./seatbelt.js";

export { signalInside, statusThroughBubblewrap } from "./bubblewrap.js";
export { harmlessVariables } from "./environment.js";

/** Why this machine has no sandbox, with what to install. */
export function sandboxFault(): string | undefined {
  if (process.platform === "linux") return bubblewrapFault();
  if (process.platform === "darwin") return seatbeltFault();
  return `There is no sandbox for ${process.platform}`;
}

/** The command that runs this one in the sandbox. It throws where there is none. */
export function sandboxed(program: Confined): string[] {
  const fault = sandboxFault();
  if (fault) throw new Error(fault);
  // Or a missing program would show only as the sandbox's own exit code.
  checkCommand(program.command, program.cwd, program.env);
  return process.platform === "linux" ? bubblewrap(program) : seatbelt(program);
}
